from companion.common.json_converter import to_json as write_walk_in
from companion.tournament.messages import WalkInHeat

__all__ = ["WalkInHeat", "write_walk_in"]
