"""Rosters, signs and exports, and the worker process that makes them."""
