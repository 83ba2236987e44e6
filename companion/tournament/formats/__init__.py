"""Tournaments as JSON: between boxes, on disk, and for pages."""
