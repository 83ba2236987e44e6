"""The box's own display."""
