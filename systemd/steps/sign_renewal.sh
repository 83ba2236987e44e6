# shellcheck shell=bash
# Keeping the boot partition's sign true after the keys are renewed.

sign_units=(cuccu-sign.path cuccu-sign.service)
sign_state=/var/lib/cuccu-sign

install_sign_renewal() {
  replace_file "$prefix/replace-sign" 755 <"$here/replace-sign"
  enable_units "${sign_units[@]}"
}

start_sign_renewal() {
  install_sign_renewal
  # The installer's last step makes the sign for these keys.
  sha256sum <"$data/keys.json" | replace_file "$sign_state/keys.sha256" 600
  systemctl restart cuccu-sign.path
}

remove_sign_renewal() {
  remove_units "${sign_units[@]}"
  rm -rf "$sign_state"
}
