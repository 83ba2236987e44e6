"""Putting a release on a box, from an update file at boot or from a checkout by the installer.

Root runs this, and the daemon never imports it.
"""
