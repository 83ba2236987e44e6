# shellcheck shell=bash
# Letting the box update itself from a file. docs/updating.md is the manual.

install_updater() { enable_units cuccu-update.service; }

remove_updater() {
  remove_units cuccu-update.service
  rm -rf /var/lib/cuccu-update "$boot/cuccu-update.txt"
}
