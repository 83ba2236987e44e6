"""Keeping everything twice while the box runs: the mirror, checksums, spare files and backups."""
