# shellcheck shell=bash
# What differs in the chroot of scripts/make-image: nothing is started, and no secret is made.

# The first waits at the console for a user name. cuccu-first-boot.service does the others' work.
stock_first_boot=(
  userconfig.service
  regenerate_ssh_host_keys.service sshd-keygen.service resize2fs_once.service rpi-resize.service
)

require_an_image() {
  systemd-detect-virt --quiet --chroot || fail "--into-image is for scripts/make-image alone."
  [ -f "$boot/config.txt" ] && [ -f "$boot/cmdline.txt" ] && command -v nmcli >/dev/null ||
    fail "This image is not Raspberry Pi OS Lite, Bookworm or later."
  [ ! -e "$prefix" ] && [ ! -e "$data" ] ||
    fail "This image has been a box, and may hold its secrets. Start from the official one."
}

prepare_first_boot() {
  # The package is there for any card to become a hub, with our unit in place of this one.
  systemctl --quiet disable mosquitto.service
  systemctl --quiet mask "${stock_first_boot[@]}"
  # Trixie's cloud-init has nothing to do here, and looks for a network first.
  [ ! -d /etc/cloud ] || touch /etc/cloud/cloud-init.disabled
  without_stock_first_boot <"$boot/cmdline.txt" | replace_file "$boot/cmdline.txt" 644
  enable_units cuccu-first-boot.service cuccu-card.service
  write_blank_settings
}

# Filters the kernel's command line. Bookworm asks for its first boot by init=, Trixie by resize.
without_stock_first_boot() {
  tr -s ' \r\n' '\n' | grep -Ev "^(init=.*|resize|$country_setting=.*)$" | paste -sd ' '
}

forget_identity() {
  # Empty, since a missing one would make systemd enable every unit that is installed.
  : >/etc/machine-id
  rm -f /etc/ssh/ssh_host_* /var/lib/dbus/machine-id /var/lib/NetworkManager/secret_key \
    /var/lib/systemd/{random-seed,credential.secret}
  apt-get clean
}
