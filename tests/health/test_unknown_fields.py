"""A field that the config names and that no item has."""

import json

import pytest

from tests.support.workspace import TICKETS

COLUMNS = ("id", "title", "Status", "note")
ORDERS = [
    {"id": 1, "status": "paid", "coupon": None, "customer": {"tier": "gold"}, "agent": None, "lines": [{"sku": "a"}]},
    {"id": 2, "status": "new", "coupon": None, "customer": None, "agent": None, "lines": [], "refund": 5},
]


def assert_named(project, wrong, nearest):
    for arguments in (["check"], ["run", "--no-marts"], ["status"], ["check"], ["run", "--no-marts", "--force"]):
        said = project.vedette(*arguments, exits=1).output
        assert f"names the field `{wrong}`" in said
        assert f"The nearest is `{nearest}`" in said


def assert_all_is_well(project):
    for arguments in (["check"], ["run", "--no-marts", "--force"], ["status"]):
        project.vedette(*arguments, exits=0)


def orders(site, **settings):
    site.routes["/orders"] = ORDERS
    return {"type": "rest", "url": site.url("/orders"), **settings}


@pytest.mark.parametrize(
    ("source", "watch"),
    [
        ({}, {"where": 'has(item.stauts) && item.stauts == "open"'}),
        ({}, {"where": 'item["stauts"] == "open"'}),
        ({}, {"where": '"stauts" in item'}),
        ({}, {"where": "!has(item.stauts)"}),
        ({}, {"stop": {"when": "has(item.stauts)"}}),
        ({"states": [{"when": "has(item.stauts)", "every": "1m"}]}, {}),
    ],
)
def test_a_misspelt_column(sqlite_project, source, watch):
    sqlite_project.watch(TICKETS | source, **watch)
    sqlite_project.export(["1", "One", "open", ""], columns=COLUMNS)
    assert_named(sqlite_project, "stauts", "status")


def test_a_misspelt_key_of_a_json_file(sqlite_project):
    sqlite_project.watch({"type": "files", "path": "orders.json", "columns": {"title": "stauts"}})
    sqlite_project.write("orders.json", json.dumps(ORDERS))
    assert_named(sqlite_project, "stauts", "status")


@pytest.mark.parametrize(
    ("fields", "where", "wrong", "nearest"),
    [
        ({"status": "stauts"}, None, "stauts", "status"),
        ({"tier": "customer.tire"}, None, "customer.tire", "customer.tier"),
        ({"skus": "lines[].skuu"}, None, "lines.skuu", "lines.sku"),
        ({"body": "html_text(stauts)"}, None, "stauts", "status"),
        ({}, "item.customer != null && has(item.customer.tire)", "customer.tire", "customer.tier"),
    ],
)
def test_a_misspelt_path(sqlite_project, site, fields, where, wrong, nearest):
    sqlite_project.watch(orders(site, fields=fields), **{"where": where} if where else {})
    assert_named(sqlite_project, wrong, nearest)


def test_empty_and_optional_fields_are_no_problem(sqlite_project, site):
    fields = {"coupon": "coupon", "agent": "agent.name", "refund": "refund", "state": "phase || status"}
    sqlite_project.watch(orders(site, fields=fields))
    assert_all_is_well(sqlite_project)
    sqlite_project.watch(orders(site), where="has(item.refund) && !has(item.cancelled_at)")
    assert_all_is_well(sqlite_project)


def test_a_blank_column_an_empty_source_and_a_text_are_no_problem(sqlite_project):
    where = 'has(item.note) && item.Status.startsWith("o") && !item.url.contains("/item.html")'
    sqlite_project.watch(where=where)
    sqlite_project.export(columns=COLUMNS)
    assert_all_is_well(sqlite_project)
    sqlite_project.export(["1", "One", "open", ""], columns=COLUMNS)
    assert_all_is_well(sqlite_project)


def test_an_edit_of_the_rule_shows_at_once_and_ends_when_the_field_comes(project):
    project.watch()
    project.export(["1", "One"])
    project.run()
    project.watch(where="has(item.owner)")
    assert project.problems() == [("unknown field", 1)]
    project.export(["1", "One", "Ana"], columns=("id", "title", "owner"))
    project.sync()


def test_an_edit_of_the_source_is_judged_by_what_it_reads(sqlite_project, site):
    sqlite_project.watch(orders(site, fields={"status": "status"}), where="has(item.status)")
    sqlite_project.run()
    sqlite_project.watch(orders(site, fields={"stage": "status"}), where="has(item.stage)")
    assert sqlite_project.problems() == []
    sqlite_project.watch(orders(site, fields={"stage": "status"}), where="has(item.status)")
    assert "The nearest is `stage`" in sqlite_project.run(exits=1)


def test_a_field_that_is_yet_to_come_can_be_acknowledged(project, site):
    project.watch(orders(site, fields={"end": "cancelled_at"}), where="has(item.disputed)")
    project.run(exits=1)
    project.vedette("acknowledge", "news")
    assert [problem["name"] for problem in project.json("status")["problems"]] == ["things"]
    project.vedette("acknowledge")
    assert_all_is_well(project)
