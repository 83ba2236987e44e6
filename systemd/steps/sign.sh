# shellcheck shell=bash
# The sign on the boot partition, which any computer can read, and the units that make it again
# after the keys are renewed.

sign=$boot/cuccu-sign.pdf
sign_units=(cuccu-sign.path cuccu-sign.service)
sign_state=/var/lib/cuccu-sign

show_sign() {
  if "$wrapper" sign --paper a4 --language both --output "$sign"; then
    sync
    note "The sign to print is $sign."
  else
    note "The sign could not be left in $boot. Try: sudo cuccu sign --output sign.pdf"
  fi
  "$wrapper" sign --terminal
}

remove_sign() { rm -f "$sign"; }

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
