"""Moved to `store.backups`."""

from companion.store.backups import *  # noqa: F403
