"""Tells open pages that a name has been erased, so that they stop showing it."""

from flask import Blueprint

from companion.server import current
from companion.server.guard import Access, allow
from companion.store.players import count_nameless

erasures = Blueprint("erasures", __name__)


@erasures.get("/ui/club/nameless")
@allow(Access.MEMBER)
def nameless() -> dict[str, int]:
    """Counts the people with no name, which every erasure and merger raises."""
    with current.services().writer.reading() as db:
        return {"count": count_nameless(db)}
