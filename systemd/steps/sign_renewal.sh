# shellcheck shell=bash
# Keeping the boot partition's sign true after the keys are renewed.

sign_units=(cuccu-sign.path cuccu-sign.service)
sign_state=/var/lib/cuccu-sign

start_sign_renewal() {
  local name
  replace_file "$prefix/replace-sign" 755 <"$here/replace-sign"
  for name in "${sign_units[@]}"; do
    replace_file "/etc/systemd/system/$name" 644 <"$here/$name"
  done
  systemctl daemon-reload
  systemctl --quiet enable "${sign_units[@]}"
  # The installer's last step makes the sign for these keys.
  sha256sum <"$data/keys.json" | replace_file "$sign_state/keys.sha256" 600
  systemctl restart cuccu-sign.path
}

remove_sign_renewal() {
  local name
  for name in "${sign_units[@]}"; do
    [ ! -f "/etc/systemd/system/$name" ] || systemctl --quiet disable --now "$name"
    rm -f "/etc/systemd/system/$name"
  done
  rm -rf "$sign_state"
}
