# shellcheck shell=bash
# What every box needs of the system at boot: its hotspot, a log that lasts, and no waiting.

hotspot_units=(cuccu-hotspot.path cuccu-hotspot.service)
network_waits=(NetworkManager-wait-online.service systemd-networkd-wait-online.service)
# Later in the alphabet than Raspberry Pi OS's own file, which keeps the journal in memory.
journal_settings=/etc/systemd/journald.conf.d/90-cuccu.conf

install_boot_units() {
  enable_units "${hotspot_units[@]}"
  systemctl --quiet mask "${network_waits[@]}"
  replace_file "$journal_settings" 644 <"$here/journal.conf"
  mkdir -p /var/log/journal
}

remove_boot_units() {
  remove_units "${hotspot_units[@]}"
  systemctl --quiet unmask "${network_waits[@]}"
  rm -f "$journal_settings"
}
