"""Schemathesis, seeded: no 5xx, and no answer that differs from the OpenAPI document."""

import itertools
from collections import defaultdict

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, seed, settings
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from tests.support.api import calling, price_page, token_of

CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_headers_conformance,
    checks.response_schema_conformance,
]
SEED = 18


def furnish(project, api, shop, receiver):
    """What exists, by the name of a field or the start of a path. Random ids alone would only ever find 404s."""
    api.make("/destinations", name="hook", url=receiver.url("/hook"))
    api.make("/watches", name="kettle", url=shop.url("/kettle"), condition="Something is broken.", notify="hook")
    api.make("/briefings", name="weekly", cron="0 8 * * 1")
    shop.routes["/kettle"] = price_page(65, "<p>OUTAGE</p>")
    project.sync()
    [alert] = api.read("/alerts", watch="kettle")["items"]
    trial = api.ok("POST", "/watches/kettle/trials", 202, json={"condition": "The price falls."})["id"]
    approval = next((each["id"] for each in api.read("/approvals")["items"]), "0123abcd")
    paths = {"watches": "kettle", "destinations": "hook", "briefings": "weekly", "items": alert["item"]}
    fields = {"url": shop.url("/kettle"), "watch": "kettle", "alert": alert["id"], "cron": "0 9 * * *", "since": "7d"}
    return paths | {"trials": trial, "approvals": approval}, fields


@pytest.mark.parametrize(
    ("role", "examples"),
    [("member", 4), *(pytest.param(role, 30, marks=pytest.mark.thorough) for role in ("admin", "member"))],
)
def test_every_route(project, shop, receiver, model, open_ports, role, examples):
    limits = dict.fromkeys(["requests_per_minute", "previews_per_hour", "test_sends_per_hour"], 100_000)
    project.watch(existing="judge", run="flow", model=model)
    flow = {"steps": [{"name": "check", "type": "approval", "value": "A draft"}]}
    project.configure(members={"allow_private": True, **limits}, workflows={"flow": flow})
    project.export(["1", "OUTAGE"])
    with calling(project, token_of(project, "ana", role)) as api:
        open_ports |= {shop.port, receiver.port, model.port, api.base_url.port}
        paths, fields = furnish(project, api, shop, receiver)
        document, statuses = schemathesis.openapi.from_dict(api.read("/openapi.json")), defaultdict(set)

        def call(case, is_aimed):
            if is_aimed:
                aim(case, paths, fields)
            response = case.call(base_url=api.url, headers={"Authorization": api.headers["authorization"]}, timeout=60)
            case.validate_response(response, checks=CHECKS)
            statuses[case.operation.label].add(response.status_code)

        operations = [result.ok() for result in document.get_all_operations()]
        for operation in sorted(operations, key=removals_last):
            for mode in schemathesis.GenerationMode:
                fuzz(operation, mode, examples, call)
    never_served = {label for label, seen in statuses.items() if min(seen) >= 300}
    assert (len(statuses), never_served) == (
        len(operations),
        {"POST /api/v1/approvals/{id}"} if role == "member" else set(),
    )


def removals_last(operation):
    return (operation.method == "delete", "destinations" in operation.path, "watches" in operation.path)


def aim(case, paths, fields):
    """Of many random fields, one is always wrong. So a body keeps its last two, beside those that it needs."""
    kind = case.path.split("/")[3]
    if case.path_parameters:
        case.path_parameters["id"] = paths[kind]
    if isinstance(case.body, dict):
        kept = [*list(case.body)[-2:], "url", "cron", "mark", "decision", "question"]
        case.body = {
            name: "The price rises" if each == "" else each for name, each in case.body.items() if name in kept
        }
        case.body |= {"destinations": {"url": ""}, "feedback": {"alert": ""}}.get(kind, {})
    for part in (case.body, case.query):
        if isinstance(part, dict):
            part.update({name: value for name, value in fields.items() if isinstance(part.get(name), str)})


def fuzz(operation, mode, examples, call):
    count = itertools.count()

    @seed(SEED)
    @settings(
        max_examples=examples, database=None, deadline=None, phases=[Phase.generate], suppress_health_check=HealthCheck
    )
    @given(operation.as_strategy(generation_mode=mode))
    def each(case):
        call(case, is_aimed=next(count) % 4 != 3)

    each()
