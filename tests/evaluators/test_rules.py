"""Rules, and which matches are news."""

import pytest

from tests.support.model_server import completion, error

PRICES = ["id", "price"]


def replay(project, prices):
    for price in prices:
        project.export(["1", price], columns=PRICES)
        project.sync(exits=None)


def alerted_prices(receiver):
    return [alert["item"]["price"] for alert in receiver.posted]


def test_what_the_rule_drops_costs_nothing(project, model):
    project.watch(model=model, where='item.plan == "enterprise"', existing="judge")
    project.export(["1", "OUTAGE here", "free"], ["2", "OUTAGE there", "enterprise"], columns=["id", "title", "plan"])
    project.sync()
    assert (project.alerts(), len(model.posted)) == ([("2", "created")], 1)


def test_a_rule_sees_the_previous_version(project, receiver):
    project.watch(receiver=receiver, where='change == "updated" && item.price < previous.price', existing="judge")
    replay(project, [10, 12, 11.5, 11.5, 20])
    assert alerted_prices(receiver) == [11.5]


@pytest.mark.parametrize(
    "rule", ['item["Unit Price"] > 2', "item.unit_price == 2.5", 'item.Title.lowerAscii().contains("tea")']
)
def test_rules_that_hold(sqlite_project, rule):
    sqlite_project.watch(where=rule, existing="judge")
    sqlite_project.export(["1", "Green TEA", "2.50"], columns=["id", "Title", "Unit Price"])
    sqlite_project.sync()
    assert sqlite_project.alerts() == [("1", "created")]


@pytest.mark.parametrize(
    ("rule", "said"),
    [
        ("item.prise < 100", "no field `prise` (there are: body, empty, id, note, price"),
        ("item.empty < 100", "`item.empty` is empty"),
        ("item.note < 100", '`item.note` is the text "n/a"'),
        ("item.price < previous.price", "`previous` is null"),
        ("item.id == 1", "Put the value in quotes"),
        ('item.price == "5"', "Remove the quotes"),
        ("item.price", "not true or false"),
        ("item.price / 0 > 1", "division by zero"),
    ],
)
def test_a_rule_that_cannot_be_evaluated_is_reported_and_tried_again_after_an_edit(sqlite_project, rule, said):
    sqlite_project.watch(where=rule, existing="judge")
    sqlite_project.export(["1", "5", "", "n/a"], columns=["id", "price", "empty", "note"])
    assert said in sqlite_project.sync(exits=1)
    assert sqlite_project.problems() == [("rule error", 1)]

    sqlite_project.watch(where="item.price < 100", existing="judge")
    sqlite_project.run()
    assert sqlite_project.alerts() == [("1", "created")]


@pytest.mark.parametrize(
    ("alert", "expected"), [("on_becoming_true", [99, 97]), ("once", [99]), ("every_change", [99, 98, 97])]
)
def test_which_matches_alert(project, receiver, alert, expected):
    project.watch(receiver=receiver, where="item.price < 100", alert=alert)
    replay(project, [150, 99, 98, 120, 97])
    assert alerted_prices(receiver) == expected


def test_a_rule_error_does_not_rearm(project, receiver):
    project.watch(receiver=receiver, where="item.price < 100", alert="on_becoming_true")
    replay(project, [150, 99, "n/a", 98])
    assert alerted_prices(receiver) == [99]


def test_versions_that_pile_up_in_an_outage_are_settled_in_order(project, receiver, model):
    model.keyword = "price"
    project.watch(receiver=receiver, model=model, where="item.price < 100", alert="on_becoming_true")
    model.script = [error(503)] * 4
    replay(project, [150, 99, 98, 120, 97])
    assert receiver.posted == []
    project.sync()
    assert alerted_prices(receiver) == [99, 97]


def test_a_failed_version_that_is_judged_late_does_not_alert_again(project, receiver, model):
    model.keyword = "price"
    project.watch(receiver=receiver, model=model.config(max_attempts=1), alert="on_becoming_true")
    model.script = [completion("no JSON")]
    replay(project, [150, 99, 98])
    project.vedette("retry")
    project.run()
    assert alerted_prices(receiver) == [98]
    assert project.column("SELECT status FROM evaluations ORDER BY version") == ["repeated", "matched"]
