"""The ring of LEDs: what it shows, and drawing it."""
