# shellcheck shell=bash
# A release is a venv, with the system files that go with it. Each is built beside the one in use,
# so that a failed upgrade harms nothing.

release=""

# make_venv CHECKOUT FOLDER. The units find their scripts through the link FOLDER/share.
make_venv() {
  /usr/bin/python3 -m venv --system-site-packages "$2" &&
    "$2/bin/python" -m pip install --quiet --no-cache-dir --disable-pip-version-check \
      --only-binary :all: "$1" &&
    rm -rf "$2/share" && # the dependencies' manual pages
    ln -sr "$2"/lib/python3*/site-packages/companion "$2/share" &&
    "$2/bin/python" -I "$1/systemd/check_imports.py"
}

build_release() {
  mkdir -p "$releases"
  # Not named by the date, which a Pi may not know.
  release=$(mktemp -d "$releases/XXXXXX")
  chmod 755 "$release"
  echo "  This takes some minutes."
  make_venv "$1" "$release" ||
    fail "The new release could not be built, so it was not installed. Is the Pi on the internet?"
  install -D -m 644 -t "$release/system" "$here"/{cuccu.service,50-cuccu.rules,cuccu}
}

discard_unused_releases() {
  local folder
  $dry_run && return
  for folder in "$releases"/*; do
    [ "$folder" -ef "$current" ] || rm -rf "$folder"
  done
}

remove_releases() { rm -rf "$prefix"; }
