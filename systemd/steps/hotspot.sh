# shellcheck shell=bash
# The box's own Wi-Fi. Nothing here takes down a connection, which the installer may be run over.

hotspot=cuccu-hotspot
venue=cuccu-venue
keyfile=/etc/NetworkManager/system-connections/$hotspot.nmconnection
# Apart from the keyfile, which may be lost.
chosen_ciphers=/etc/cuccu/ciphers

# The name of the connection that has the Wi-Fi, if any.
wifi_in_use() {
  nmcli --terse --escape no --fields TYPE,NAME connection show --active |
    sed -n 's/^802-11-wireless://p' | sed -n 1p
}

write_hotspot() {
  local text
  ciphers=${ciphers:-$(cat "$chosen_ciphers" 2>/dev/null || true)}
  [ -n "$ciphers" ] || [ ! -f "$keyfile" ] || grep -q '^pairwise=' "$keyfile" || ciphers=any
  [ -z "$ciphers" ] || replace_file "$chosen_ciphers" 644 <<<"$ciphers"
  # As cuccu, whose folder it is. The script comes by a pipe, since the checkout may be private.
  text=$(as_cuccu /usr/bin/python3 -I - "$data/hotspot.json" "${ciphers:-ccmp}" \
    <"$here/hotspot_keyfile.py") || fail "The hotspot could not be set up."
  [ "$text" != "$(cat "$keyfile" 2>/dev/null)" ] || return 0
  replace_file "$keyfile" 600 <<<"$text"
  if [ "$(wifi_in_use)" = $hotspot ]; then
    note "The hotspot's new settings take effect at the next boot."
  fi
}

# On a new card, and where netplan has dropped it. NetworkManager then raises it by itself.
restore_hotspot() {
  if nmcli connection show $hotspot &>/dev/null; then return; fi
  write_hotspot
  nmcli connection load "$keyfile"
}

start_hotspot() {
  local in_use
  in_use=$(wifi_in_use)
  nmcli connection load "$keyfile"
  case $in_use in
    "$hotspot") ;;
    "$venue") note "The box stays on the Wi-Fi that its host chose." ;;
    "")
      nmcli --wait 60 connection up $hotspot >/dev/null ||
        note "The hotspot did not start. Reboot, and if it is still missing: sudo cuccu doctor"
      ;;
    *) note "The Wi-Fi is in use ($in_use), so the hotspot starts at the next boot: sudo reboot" ;;
  esac
}

remove_hotspot() {
  local in_use
  in_use=$(wifi_in_use)
  if [ "$in_use" = $hotspot ]; then
    note "The hotspot is in use, so it stays up until the next boot."
  else
    forget_connection $hotspot
  fi
  # NetworkManager does not watch its files, so this alone drops nothing.
  rm -f "$keyfile"
  if [ "$in_use" = $venue ]; then
    note "The Wi-Fi connection $venue is in use, so it is kept."
  else
    forget_connection $venue
  fi
}

forget_connection() {
  if nmcli connection show "$1" &>/dev/null; then nmcli connection delete "$1" >/dev/null; fi
}
