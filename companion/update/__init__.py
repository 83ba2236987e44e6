"""Updating a box from one file. Root runs this at boot, and the daemon never imports it."""
