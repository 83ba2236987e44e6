"""Moved to `store.restoring`."""

from companion.store.restoring import *  # noqa: F403
