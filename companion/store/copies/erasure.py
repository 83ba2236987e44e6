"""Moved to `store.erasure`."""

from companion.store.erasure import *  # noqa: F403
