# shellcheck shell=bash
# The Wi-Fi country, without which the radio stays off. Imager and raspi-config both keep it on the
# kernel's command line. A flashed card keeps it as the driver's option instead, since a plug pulled
# while cmdline.txt is being written would leave a card that cannot boot.

country_setting=cfg80211.ieee80211_regdom
card_country_file=/etc/modprobe.d/cuccu-country.conf

present_country() {
  sed -n "s/.*$country_setting=\([A-Z][A-Z]\).*/\1/p" "$boot/cmdline.txt" 2>/dev/null || true
}

require_a_country() {
  [ -n "$country$(present_country)" ] ||
    refuse "No Wi-Fi country is set. Name yours, as in --country IT."
}

country_plan() {
  local present
  present=$(present_country)
  if [ -n "$country" ]; then
    echo "Set the Wi-Fi country to $country"
  else
    echo "Keep the Wi-Fi country (${present:-none is set, so --country is needed})"
  fi
}

set_country() {
  local wanted=${country:-$(present_country)} line
  if [ -z "$(wifi_in_use)" ]; then
    raspi-config nonint do_wifi_country "$wanted" || true
    # Its exit status does not say whether it worked.
    [ "$(present_country)" = "$wanted" ] || fail "raspi-config did not set the country to $wanted."
    radio_is_on || note "The Wi-Fi is still switched off. Try: sudo nmcli radio wifi on"
  elif [ "$wanted" != "$(present_country)" ]; then
    # raspi-config would apply it at once, and the new country may forbid the channel in use.
    line=$(sed -n "1{s/ *$country_setting=[^ ]*//g;s/[[:space:]]*$//;p}" "$boot/cmdline.txt")
    echo "$line $country_setting=$wanted" | replace_file "$boot/cmdline.txt" 644
    note "The Wi-Fi country becomes $wanted at the next boot."
  fi
}

radio_is_on() { [ "$(nmcli radio wifi)" = enabled ]; }

card_country() {
  sed -n 's/.*ieee80211_regdom=\([A-Z][A-Z]\).*/\1/p' "$card_country_file" 2>/dev/null || true
}

keep_card_country() {
  echo "options cfg80211 ieee80211_regdom=$1" | replace_file "$card_country_file" 644
}

# At every boot of a flashed card, since a pulled plug may have lost what the system saved.
switch_the_radio_on() {
  [ -n "$(card_country)" ] || return 0
  iw reg set "$(card_country)"
  rfkill unblock wifi
  nmcli radio wifi on
  radio_is_on || fail "The Wi-Fi did not come on."
}
