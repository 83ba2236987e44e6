# shellcheck shell=bash
# What a flashed card does once. systemd makes the machine id, cuccu-hotspot.service the hotspot's
# password, and the daemon its keys.

first_boot() {
  make_ssh_host_keys
  grow_root
  sync
  replace_file "$card_state/first-boot-done" 644 </dev/null
}

make_ssh_host_keys() {
  # A pulled plug may have left half of a pair.
  rm -f /etc/ssh/ssh_host_*
  ssh-keygen -A
}

# Raspberry Pi OS's own way also gives the disk a new id, and a plug pulled before cmdline.txt has
# followed leaves a card that cannot boot. This writes one sector, and ext4's journal does the rest.
grow_root() {
  local partition disk number
  partition=$(findmnt --noheadings --output SOURCE /)
  disk=/dev/$(lsblk --noheadings --nodeps --output PKNAME "$partition")
  number=$(<"/sys/class/block/${partition##*/}/partition")
  echo ", +" | sfdisk --quiet --no-reread --no-tell-kernel -N "$number" "$disk"
  partx --update --nr "$number" "$disk"
  resize2fs "$partition"
}
