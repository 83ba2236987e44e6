# shellcheck shell=bash
# Sourced by what builds a Debian for a test.

# The mirror that this machine's own apt uses, unless DEBIAN_MIRROR names another.
debian_mirror() {
  local mirror=${DEBIAN_MIRROR:-}
  # shellcheck disable=SC2016  # apt expands it
  [ -n "$mirror" ] ||
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
  [ -n "$mirror" ] || { echo "Set DEBIAN_MIRROR: apt here knows no Debian mirror." >&2; return 1; }
  echo "$mirror"
}

# bootstrap SUITE FOLDER [MMDEBSTRAP OPTION...]
bootstrap() {
  local mirror
  mirror=$(debian_mirror)
  # The date is not checked, so that a cached or snapshot mirror serves too.
  mmdebstrap --quiet --aptopt='Acquire::Check-Valid-Until "false"' \
    --keyring=/usr/share/keyrings/debian-archive-keyring.gpg "${@:3}" "$1" "$2" "$mirror"
}

# python3-lgpio is in Raspberry Pi's archive alone.
packages_in_debian() {
  grep -Ev '^(#|$|python3-lgpio$)' "$(dirname "${BASH_SOURCE[0]}")/../../systemd/apt-packages"
}

# unpack_lgpio SUITE PLATFORM FOLDER: the same library, from its makers' wheel. They publish none
# for Python 3.13, which loads the one for 3.12 once that is renamed.
unpack_lgpio() {
  local version=3.11
  [ "$1" = bookworm ] || version=3.12
  "${PYTHON:-python3}" -m pip install --quiet --root-user-action ignore --no-compile --no-deps \
    --only-binary :all: --python-version "$version" --ignore-requires-python --target "$3" \
    --platform "manylinux_2_34_$2" --platform "manylinux2014_$2" "lgpio>=0.2.2"
  mv "$3"/_lgpio.*.so "$3/_lgpio.so"
}
