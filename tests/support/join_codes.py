"""The codes of a box on its own hotspot, and what scanning them should give."""

from companion.system.phone_access import PhoneAccess, join_codes

KEY = "abcdefghjkmnpqrstuvwxy"
CODES = join_codes(PhoneAccess("10.42.0.1", 80, "Cuccu-TEST", "abcdefgh23"), KEY)
BOTH = {"WIFI:T:WPA;S:Cuccu-TEST;P:abcdefgh23;;", f"http://10.42.0.1/join/{KEY}"}
