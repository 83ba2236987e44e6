"""Moved to `store.examination`."""

from companion.store.examination import *  # noqa: F403
