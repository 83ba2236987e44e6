"""Confirming a new name."""

from companion.store.players import confirm_as_new as confirm_as_new
