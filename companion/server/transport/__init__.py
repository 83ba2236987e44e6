"""Listening, limits on clients, and the event streams."""
