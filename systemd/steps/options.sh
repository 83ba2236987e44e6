# shellcheck shell=bash
# The command line.

country="" profile="" ciphers="" hub=false dry_run=false uninstall=false into_image=false

usage() {
  cat <<USAGE
Usage: sudo systemd/install [OPTION...]

Installs the box, or upgrades it and keeps its data.

  --country CODE          The Wi-Fi country, such as IT. Needed unless one is already set.
  --profile NAME_OR_FILE  The wiring: $(profile_names), or a TOML file.
                          Default: the one installed, else standard.
  --ciphers ccmp|any      What the hotspot offers. Try any if phones cannot join a Pi 3B.
                          Default: as installed, else ccmp.
  --hub                   Also run the broker that links other boxes to this one. It then stays.
  --dry-run               Name the steps and change nothing. Needs no sudo.
  --uninstall             Remove the box's software and keep its data.
USAGE
}

refuse() {
  printf '%s\n' "install: $*" "See systemd/install --help." >&2
  exit 2
}

read_options() {
  while [ $# -gt 0 ]; do
    case $1 in
      --country=* | --profile=* | --ciphers=*)
        set -- "${1%%=*}" "${1#*=}" "${@:2}"
        continue
        ;;
      --country | --profile | --ciphers)
        [[ -n ${2:-} && $2 != --* ]] || refuse "$1 needs a value."
        "read_${1#--}" "$2"
        shift
        ;;
      --hub) hub=true ;;
      --dry-run) dry_run=true ;;
      --uninstall) uninstall=true ;;
      --into-image) into_image=true ;; # for scripts/make-image
      -h | --help) usage && exit ;;
      *) refuse "$1 is not an option." ;;
    esac
    shift
  done
  if $uninstall && { $hub || [ -n "$country$profile$ciphers" ]; }; then
    refuse "--uninstall goes with no option but --dry-run."
  fi
}

read_country() {
  local countries=/usr/share/zoneinfo/iso3166.tab
  country=${1^^}
  [ "$country" != UK ] || country=GB
  if [[ ! $country =~ ^[A-Z]{2}$ ]] || { [ -f $countries ] && ! grep -q "^$country" $countries; }; then
    refuse "$1 is not a country's two-letter code, such as IT."
  fi
}

read_profile() {
  profile=$1
  [ -f "$profile" ] || profile=$checkout/hardware/$(basename "${1,,}" .toml).toml
  if [ ! -f "$profile" ] || [[ $1 = */* && $profile != "$1" ]]; then
    refuse "$1 is neither a file nor one of the profiles: $(profile_names)."
  fi
}

read_ciphers() {
  ciphers=${1,,}
  [[ $ciphers = ccmp || $ciphers = any ]] || refuse "--ciphers is ccmp or any, not $1."
}

profile_names() {
  basename -s .toml "$checkout"/hardware/*.toml | paste -sd, | sed 's/,/, /g'
}
