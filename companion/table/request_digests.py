"""What a request asked for, as the log keeps it, to tell a retry from another use of its id.

Names are kept in one place only, so whatever holds one is hashed. These texts are stored: a
change to them refuses every retry that spans the upgrade.
"""

import hashlib
import json

from companion.game.moves import Move
from companion.game.setup import Setup


def move_digest(move: Move) -> str:
    return _hashed(str(move)) if move.name else str(move)


def setup_digest(setup: Setup) -> str:
    rules, terms = setup.rules, setup.terms
    money = [setup.stake, terms.unit, terms.share, terms.cause]
    return _hashed([setup.players, money, rules.variant.name, rules.changed_options])


def _hashed(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]
