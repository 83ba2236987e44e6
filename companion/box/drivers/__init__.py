"""The code that touches real devices."""
