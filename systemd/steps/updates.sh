# shellcheck shell=bash
# Letting the box update itself from a file. docs/updating.md is the manual.

maker_key=$boot/cuccu-maker.pub

install_updater() {
  enable_units cuccu-update.service
  install_maker_key
}

# A key that is on the card was chosen by whoever holds it, and stays.
install_maker_key() {
  local carried=$here/cuccu-maker.pub
  if [ ! -s "$maker_key" ] && [ -f "$carried" ]; then
    replace_file "$maker_key" 644 <"$carried"
  elif [ ! -s "$maker_key" ]; then
    note "The box takes no update file until its maker's cuccu-maker.pub is copied to $boot."
  elif [ -f "$carried" ] && ! cmp -s "$carried" "$maker_key"; then
    note "The box keeps the key in $maker_key, which differs from $carried."
  fi
}

remove_updater() {
  remove_units cuccu-update.service
  rm -rf /var/lib/cuccu-update "$boot/cuccu-update.txt" "$maker_key"
}
