from companion.tournament.link.box_end import read_address

__all__ = ["read_address"]
