# shellcheck shell=bash
# What the system must have before the box's own files: apt packages, and a user.

# Only the missing ones: upgrading others could restart the network under the installer.
install_packages() {
  local package missing=()
  while read -r package; do
    [ "$(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null)" = installed ] ||
      missing+=("$package")
  done < <(grep -Ev '^(#|$)' "$here/apt-packages"; if is_hub; then echo mosquitto; fi)
  [ ${#missing[@]} != 0 ] || return 0
  echo "  ${missing[*]}"
  apt-get update -qq || echo "  Going on with the lists that apt already has."
  DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends \
    -o DPkg::Lock::Timeout=300 "${missing[@]}" >/dev/null ||
    fail "apt could not install them. Is the Pi on the internet, and its date right?"
}

make_account() {
  local group
  id cuccu &>/dev/null ||
    useradd --system --user-group --home-dir "$data" --shell /usr/sbin/nologin cuccu
  # The unit names these groups, and would not start without one.
  for group in gpio spi i2c audio input; do groupadd --system --force "$group"; done
  usermod --append --groups gpio,spi,i2c,audio,input cuccu
  install -d -m 700 "$data"
  chown -R cuccu: "$data"
}
