"""Draws, heats, results and standings."""
