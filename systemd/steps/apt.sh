# shellcheck shell=bash
# Installing apt packages, for the installer and for scripts/environment.

apt_patience=600 # seconds

# apt_install PACKAGE...: on Debian and its relatives, as root or through sudo.
apt_install() {
  command -v apt-get >/dev/null || { echo "Please install: $*" >&2; return 1; }
  echo "Installing $*" >&2
  apt_when_free update || echo "Going on with the lists that apt already has." >&2
  apt_when_free install --no-install-recommends "$@"
}

# apt_when_free ARGUMENT...: runs apt-get once no other program holds a lock that it needs.
# apt's own DPkg::Lock::Timeout waits neither for the lock on the lists nor for that on downloads.
apt_when_free() {
  local as_root="" began=$SECONDS has_waited=false errors status
  [ "$(id -u)" = 0 ] || as_root=sudo
  errors=$(mktemp)
  while :; do
    status=0
    $as_root env LC_ALL=C DEBIAN_FRONTEND=noninteractive apt-get -qq "$@" \
      >/dev/null 2>"$errors" || status=$?
    grep -q '^E: Could not get lock' "$errors" && ((SECONDS - began < apt_patience)) || break
    $has_waited || echo "Waiting for another program that is using apt." >&2
    has_waited=true
    sleep 1
  done
  cat "$errors" >&2
  rm "$errors"
  return $status
}
