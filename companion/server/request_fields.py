"""Reads a request's JSON body into the checked values that a table takes."""

from companion.access.authentication import Visitor
from companion.common.errors import Unreadable
from companion.common.json_fields import Fields
from companion.common.money import read_money
from companion.game.setup import TERMS, Setup, Terms, check_stake, read_players
from companion.game.variants.loader import find_offered_variant, read_rules
from companion.game.variants.rules_json import requested_rules
from companion.server.error_responses import BadRequest
from companion.table.commands import Request
from companion.table.permissions import Source

MAX_ID_LENGTH = 200


def fields(body: bytes) -> Fields:
    try:
        return Fields.read(body)
    except Unreadable:
        raise BadRequest(400, "not-json") from None


def source(visitor: Visitor) -> Source:
    if visitor.device:
        return Source("device", visitor.device, visitor.is_host)
    return Source("key", "host" if visitor.is_host else "table", visitor.is_host)


def request(given: Fields, visitor: Visitor) -> Request:
    request_id = given.optional("id", str)
    if request_id is not None and not 0 < len(request_id) <= MAX_ID_LENGTH:
        raise Unreadable("bad-id", high=MAX_ID_LENGTH)
    return Request(source(visitor), request_id, given.optional("seen", int))


def setup(given: Fields, cents: int) -> Setup:
    players = given.required("players", list)
    if not all(isinstance(name, str) for name in players):
        raise Unreadable("needs-names")
    rules, terms = requested_rules(given), _terms(given, Terms())
    return Setup(read_players(players, rules.variant), check_stake(cents), rules, terms)


def changed_terms(given: Fields, was: Setup) -> Setup:
    """What is not given stays, but for another game's house rules. The stake is as typed."""
    variant = find_offered_variant(given.defaulted("variant", was.rules.variant.name))
    kept = was.rules.changed_options if variant is was.rules.variant else {}
    rules = read_rules(variant, {**kept, **given.defaulted("rules", {})})
    typed, terms = given.optional("stake", str), _terms(given, was.terms)
    cents = was.stake if typed is None else read_money(typed.strip() or "0", terms.unit)
    return Setup((), check_stake(cents), rules, terms)


def _terms(given: Fields, terms: Terms) -> Terms:
    for name in TERMS:
        if (value := given.values.get(name)) is not None:
            terms = terms.with_term(name, value)
    return terms
