"""The `cuccu` commands."""
