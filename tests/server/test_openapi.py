"""docs/openapi.yaml, held against the running server."""

import json
import re

import pytest
import yaml
from jsonschema import Draft202012Validator
from openapi_spec_validator import validate

from companion.common.shipped_files import shipped
from companion.server.app import create_app
from companion.server.streams import STREAMS
from companion.words.wording import catalogue
from tests.support.client import TABLE

SPEC = yaml.safe_load((shipped("web").parent / "docs/openapi.yaml").read_text(encoding="utf-8"))
OPERATIONS = {
    (method.upper(), path): operation
    for path, item in SPEC["paths"].items()
    for method, operation in item.items()
    if method != "parameters"
}
MOVES = ("POST", "/api/v1/tables/{table}/moves")


def conform(value, schema):
    Draft202012Validator(schema | {"components": SPEC["components"]}).validate(value)


def call(client, method, path, body=None):
    """With the example, unless given a body. Checks the answer, and returns its status."""
    operation = OPERATIONS[method, path]
    if body is None and "requestBody" in operation:
        described = operation["requestBody"]["content"]["application/json"]
        conform(body := described["example"], described["schema"])
    answer = client.send(method, path.format(table=1), body and json.dumps(body))
    response = operation["responses"].get(str(answer.status), operation["responses"]["default"])
    if "$ref" in response:
        response = SPEC["components"]["responses"][response["$ref"].rpartition("/")[2]]
    kind = answer.headers.get_content_type()
    conform(
        answer.json if kind == "application/json" else answer.text,
        response["content"][kind]["schema"],
    )
    return answer.status


def test_it_is_valid_and_has_exactly_the_routes_that_there_are(served):
    validate(SPEC)
    in_flask = {
        (method, rule.rule.replace("<int:table>", "{table}"))
        for rule in create_app(served.app).url_map.iter_rules()
        for method in rule.methods - {"HEAD", "OPTIONS"}
        if rule.rule.startswith(("/api/", "/healthz"))
    }
    streams = {
        (method, path) for method, path in OPERATIONS if STREAMS.fullmatch(path.format(table=1))
    }
    assert len(streams) == 1
    assert set(OPERATIONS) == in_flask | streams


def test_each_example_gets_the_answer_that_is_described(api):
    assert [call(api, *operation) for operation in OPERATIONS] == [
        200,
        200,
        200,
        404,
        200,
        200,
        422,
    ]
    assert [call(api, *operation) for operation in OPERATIONS][:6] == [200] * 6


@pytest.mark.parametrize("operation", OPERATIONS, ids=" ".join)
def test_a_key_is_needed_exactly_where_it_says(served, operation):
    assert (call(served.stranger, *operation) == 401) == ("security" not in OPERATIONS[operation])


def test_every_phase_and_refusal_has_the_shape_that_is_described(api):
    api.start(["Anna", "Bruno"], rules={"counters": 1})
    moves = [
        {"move": "sto"},
        {"move": "dealer 1"},
        {"move": "sto", "seen": 0},
        {"move": "showdown"},
        {"move": "lose 1"},
    ]
    assert [call(api, *MOVES, body) for body in moves] == [422, 200, 409, 200, 200]
    with api.stream(f"{TABLE}/stream") as states:
        conform(next(states), SPEC["components"]["schemas"]["State"])


def test_the_error_codes_that_the_manual_promises_are_all_in_use():
    manual = (shipped("web").parent / "docs" / "interface.md").read_text()
    listed = set(re.findall(r"`([a-z-]+)`", manual.split("### Error codes")[1].split("## ")[0]))
    known = {key.split(".")[1] for key in catalogue("en") if key.startswith("refusal.")}
    assert len(listed) > 80
    assert listed - known == set()
