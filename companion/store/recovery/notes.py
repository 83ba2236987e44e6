"""Moved to `store.recovery`."""

from companion.store.recovery import *  # noqa: F403
from companion.store.recovery import recover_from_spare

mend_from_spare = recover_from_spare
