"""Until tests/faults/test_fuzz.py uses the converter."""

from companion.common.json_converter import from_json
from companion.common.json_fields import Fields
from companion.tournament.messages import Report, Seating


def read_report(fields: Fields) -> Report:
    return from_json(Report, fields.values)


def read_seating(fields: Fields) -> Seating:
    return from_json(Seating, fields.values)
