"""Moves and records, as text."""
