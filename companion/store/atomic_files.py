"""Moved to `store.small_files`."""

from companion.store.small_files import *  # noqa: F403
