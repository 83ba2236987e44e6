# shellcheck shell=bash
# Where things go, and how the installer speaks.

prefix=/opt/cuccu
releases=$prefix/releases
current=$prefix/current
data=/var/lib/cuccu
config=/etc/cuccu/box.toml
boot=/boot/firmware

notes=()

fail() {
  echo "install: $*" >&2
  exit 1
}

# step TITLE COMMAND...: every change is made inside a step, which a dry run only names.
step() {
  echo "* $1"
  $dry_run || "${@:2}"
}

# For the end, where it will be read.
note() { notes+=("$*"); }

print_notes() {
  [ ${#notes[@]} = 0 ] || printf '%s\n' "" "${notes[@]}"
}

as_cuccu() { setpriv --reuid cuccu --regid cuccu --init-groups "$@"; }

# replace_file FILE MODE: with standard input, whole or not at all, even if the plug is pulled.
replace_file() {
  mkdir -p "$(dirname "$1")"
  (umask 077 && cat >"$1~")
  # The boot partition has no modes.
  [[ $1 = "$boot"/* ]] || chmod "$2" "$1~"
  sync "$1~"
  mv "$1~" "$1"
}

# enable_units NAME...: installs these units of ours, for the next boot.
enable_units() {
  local name
  for name; do replace_file "/etc/systemd/system/$name" 644 <"$here/$name"; done
  systemctl daemon-reload
  systemctl --quiet enable "$@"
}

remove_units() {
  local name
  for name; do
    [ ! -f "/etc/systemd/system/$name" ] || systemctl --quiet disable --now "$name"
    rm -f "/etc/systemd/system/$name"
  done
}
