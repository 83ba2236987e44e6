"""What a request asked for, as the log keeps it, to tell a retry from another use of its id.

Names are kept in one place only, so whatever holds one is hashed.
"""

import hashlib
import json

from companion.common.json_converter import to_json
from companion.game.moves import Move
from companion.game.setup import Setup


def move_digest(move: Move) -> str:
    return _hashed(str(move)) if move.name else str(move)


def setup_digest(setup: Setup) -> str:
    return _hashed(to_json(setup))


def _hashed(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]
