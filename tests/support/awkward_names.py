"""Names made of whatever means something to one of our formats."""

from companion.game.setup import MAX_NAME_LENGTH, read_name

_PIECES = [
    *"#\\\"',;:=+-@%“”’ \t\u00a0\u200b\ufeff\u0301\u2028ùÈßİ中🂡",
    *("#", "# ", " #2", "#1 Fan", "# === game ", "join 2 ", "players: ", "undo", "1", "Anna", '""'),
]


def awkward_name(rng):
    """One that the box accepts, as the box keeps it."""
    typed = "".join(rng.choices(_PIECES, k=rng.choice([1, 1, 2, 3, 5, 60])))[:MAX_NAME_LENGTH]
    return read_name(typed, 1) if typed.strip() else "#"
