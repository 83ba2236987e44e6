# shellcheck shell=bash
# Our block in config.txt, and the driver that gives I²C a device file.

block_start="# Cuccù: begin. The installer rewrites these lines."
block_end="# Cuccù: end."
modules_file=/etc/modules-load.d/cuccu.conf
needs_reboot=false

# boot_block [OVERLAYS]
boot_block() {
  local overlays=${1:+$'\n'$1}
  cat <<BLOCK
$block_start
[all]
dtparam=spi=on
dtparam=i2c_arm=on$overlays
# The ring's timing follows the core clock.
core_freq_fixed=1
# The same, for firmware that lacks that setting.
[pi3]
core_freq=250
[pi02]
core_freq=250
[pi4]
core_freq_min=500
[all]
$block_end
BLOCK
}

# with_block FILE BLOCK: prints FILE with BLOCK in place of ours, or at the end. Lines that follow
# the block count on its last filter, so that stays even when the block goes.
with_block() {
  # By its ASCII alone, in case an editor on another computer has saved the file.
  BLOCK=$2 LC_ALL=C awk '
    /^# Cucc.*: begin\./ { inside = 1; next }
    inside && /^# Cucc.*: end\./ {
      inside = 0
      if (ENVIRON["BLOCK"] == "") unfiltered = 1
      else if (!placed++) print ENVIRON["BLOCK"]
      next
    }
    inside { next }
    unfiltered { print "[all]"; unfiltered = 0 }
    { print }
    END {
      if (inside) exit 1
      if (!placed && ENVIRON["BLOCK"] != "") print ENVIRON["BLOCK"]
    }' "$1"
}

# put_block BLOCK
put_block() {
  local file=$boot/config.txt text
  # The dot keeps the file's last blank lines.
  text=$(with_block "$file" "$1" && echo .) ||
    fail "$file has lost the line \"$block_end\". Put it back after our lines."
  printf %s "${text%.}" | cmp -s - "$file" && return
  printf %s "${text%.}" | replace_file "$file" 644
  needs_reboot=true
  note "config.txt has changed, and takes effect after: sudo reboot"
}

# For the installed profile.
configure_boot() {
  local overlays
  overlays=$("$current/bin/python" -I "$here/boot_overlays.py" "$config")
  put_block "$(boot_block "$overlays")"
  echo i2c-dev | replace_file "$modules_file" 644
}

unconfigure_boot() {
  put_block ""
  rm -f "$modules_file"
}
