"""A Pi's files in a folder, and stand-ins for the programs that would change its network."""

from dataclasses import dataclass, field

from companion.system.machine import Machine

HOTSPOT = {"ssid": "Cuccu-TEST", "password": "abcdefgh23", "address": "10.42.0.1"}
BAR = {"ssid": "Bar dello Sport", "password": "un caffe; per favore"}
_FILES = {
    "/proc/device-tree/model": "Raspberry Pi 4 Model B Rev 1.4\0",
    "/proc/mounts": "/dev/mmcblk0p2 / ext4 rw,noatime 0 0\n",
    "/proc/sys/kernel/random/boot_id": "first",
    "/boot/firmware/config.txt": "dtparam=spi=on\ncore_freq_fixed=1\n",
    "/boot/firmware/cmdline.txt": "rootwait cfg80211.ieee80211_regdom=IT",
    "/dev/spidev0.0": "",
    "/sys/class/hwmon/hwmon1/name": "rpi_volt\n",
    "/sys/class/hwmon/hwmon1/in0_lcrit_alarm": "0\n",
}


@dataclass
class Air:
    active: str | None = "cuccu-hotspot"
    venue: dict | None = None
    in_range: dict = field(default_factory=lambda: dict(BAR))
    security: str = "WPA2"
    phones: int = 0
    powered: bool = True


@dataclass(frozen=True)
class Pi(Machine):
    air: Air = field(default_factory=Air)

    @classmethod
    def at(cls, root):
        pi = cls(root)
        for name, text in _FILES.items():
            pi.write(name, text)
        return pi

    def write(self, name, text):
        self.path(name).parent.mkdir(parents=True, exist_ok=True)
        self.path(name).write_text(text)

    def run(self, *command, seconds=10):
        air = self.air
        match command:
            case ("systemctl", _, "poweroff"):
                air.powered = False
            case ("iw", "reg", "get"):
                return "global\ncountry 00: DFS-UNSET\n"
            case ("iw", "dev", "wlan0", "station", "dump"):
                return "Station 02:00:00:00:01:00 (on wlan0)\n\tsignal: -30\n" * air.phones
            case ("nmcli", "-g", _, "connection", "show", "--active"):
                return "loopback:lo:lo\n" + f"802-11-wireless:wlan0:{air.active}\n" * bool(
                    air.active
                )
            case ("nmcli", "-g", "IP4.ADDRESS", "device", "show", "wlan0"):
                return "10.42.0.1/24\n" if air.active == "cuccu-hotspot" else "192.168.7.50/24\n"
            case ("nmcli", *_, "device", "wifi", "list", "--rescan", "no"):
                return f"WPA3:Next door\n{air.security}:{air.in_range.get('ssid')}\n"
            case ("nmcli", "connection", "add", *words):
                air.venue = dict(zip(words[::2], words[1::2], strict=True))
            case ("nmcli", "connection", "modify", "cuccu-venue", name, value):
                air.venue[name] = value
            case ("nmcli", "connection", "delete", "cuccu-venue"):
                air.venue, air.active = None, air.active if air.active == "cuccu-hotspot" else None
            case ("nmcli", "--wait", _, "connection", "up", name):
                given = air.venue and {
                    "ssid": air.venue["ssid"],
                    "password": air.venue.get("wifi-sec.psk", ""),
                }
                air.active = name if name == "cuccu-hotspot" or given == air.in_range else None
                return air.active and ""
            case _:
                raise AssertionError(command)
        return ""
