"""Moved to `store.set_aside`."""

from companion.store.set_aside import *  # noqa: F403
