"""The codes of a box on its own hotspot, and what scanning them should give."""

from companion.box.join_codes import join_codes
from companion.system.phone_access import PhoneAccess

KEY = "abcdefghjkmnpqrstuvwxy"
CODES = join_codes(PhoneAccess("10.42.0.1", 80, "Cuccu-TEST", "abcdefgh23"), KEY)
BOTH = {"WIFI:T:WPA;S:Cuccu-TEST;P:abcdefgh23;;", f"http://10.42.0.1/join/{KEY}"}
