# shellcheck shell=bash
# A flashed card's settings, from cuccu.txt on the boot partition.

card_state=/var/lib/cuccu-card

apply_card() {
  local digest
  [ -e "$boot/cuccu.txt" ] || write_blank_settings
  digest=$(settings_digest)
  # Python takes seconds to start on a small Pi, so an unchanged file is not read again.
  if [ "$digest" != "$(cat "$card_state/digest" 2>/dev/null)" ]; then
    apply_settings
    sync
    # Last, so that a boot cut short does it all again.
    replace_file "$card_state/digest" 644 <<<"$digest"
    if $needs_reboot; then systemctl --no-block reboot; fi
  fi
}

write_blank_settings() {
  # With Windows's line ends, which every editor shows.
  sed 's/$/\r/' "$here/cuccu.txt" | replace_file "$boot/cuccu.txt" 644
}

# Of all that the reading depends on: the file, its namesakes, profiles, and the release.
settings_digest() {
  {
    readlink "$current"
    find "$boot" -maxdepth 1 -type f \( -iname 'cuccu.*' -o -iname '*.toml' \) \
      -exec sha256sum {} + | sort
  } | sha256sum
}

apply_settings() {
  local found
  found=$(mktemp -d)
  "$current/bin/python" -I "$here/card_settings.py" "$boot" "$(card_country)" "$found"
  [ ! -f "$found/country" ] || keep_card_country "$(<"$found/country")"
  [ ! -f "$found/profile" ] || use_profile "$(<"$found/profile")" "$found"
  [ ! -f "$found/hub" ] || be_a_hub "$(<"$found/hub")"
  replace_file "$card_state/report.json" 644 <"$found/report.json"
  if [ -f "$found/problems.txt" ]; then
    replace_file "$boot/cuccu-problems.txt" 644 <"$found/problems.txt"
  else
    rm -f "$boot/cuccu-problems.txt"
  fi
  rm -r "$found"
}

# use_profile FILE SCRATCH
use_profile() {
  "$current/bin/python" -I "$here/box_profile.py" "$1" 80 >"$2/box.toml"
  replace_file "$config" 644 <"$2/box.toml"
  configure_boot "$current" "$config"
}

be_a_hub() {
  if [ "$1" = yes ]; then start_broker; else remove_broker; fi
}
