"""Moved to `store.mirror`."""

from companion.store.mirror import *  # noqa: F403
