"""Nights, settling up, seasons and people."""
