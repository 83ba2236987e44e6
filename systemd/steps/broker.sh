# shellcheck shell=bash
# A hub's Mosquitto. It runs as the daemon's user, so that the daemon needs no root to let a box in.

broker_unit=/etc/systemd/system/cuccu-broker.service

is_hub() { $hub || [ -f "$broker_unit" ]; }

start_broker() {
  # Debian's own would hold the port.
  systemctl --quiet disable --now mosquitto.service
  enable_units cuccu-broker.service
  systemctl restart cuccu-broker.service
}

remove_broker() { remove_units cuccu-broker.service; }
