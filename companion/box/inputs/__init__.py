"""Presses become gestures, and gestures become moves."""
