"""`compare`."""

import csv
import itertools
import math

import pytest

from tests.support.inbox import visiting
from tests.support.workspace import eventually
from tests.trials.world import judging, label
from vedette.trials.statistics import Confusion, chance_of_lead, wilson

COMPARE = ("compare", "news", "--condition", "It says WIDE.", "--yes")


def items(**counts):
    """By kinds such as `true_NARROW_WIDE`. Items of a kind read alike, so the model answers each kind once."""
    return {f"{kind}-{n}": kind.replace("_", " ") for kind, count in counts.items() for n in range(count)}


def truth(names):
    return {name: name.startswith("true") for name in names}


@pytest.mark.parametrize("total", [90, pytest.param(600, marks=pytest.mark.thorough)])
def test_labels_on_one_conditions_alerts_rank_nothing_until_the_deciding_ones_are_added(sqlite_project, model, total):
    project = sqlite_project
    titles = items(true_NARROW_WIDE=10, true_NARROW=1, NARROW_WIDE=18, NARROW=10, true=2, WIDE=43, quiet=total - 84)
    judging(project, model, "It says NARROW.", titles)
    label(project, truth(name for name in titles if "NARROW" in name or name.startswith("true")))
    table = project.folder / "deciding.csv"

    report = project.json(*COMPARE, "--csv", str(table), exits=0)
    narrow, wide = report["candidates"]
    assert (report["items"], report["labelled"], report["winner"]) == (total, 41, None)
    assert (round(narrow["precision"], 2), round(wide["precision"], 2)) == (0.28, 0.36)
    assert "28 of 71 for B" in report["why"]
    assert wide["precision_bounds"][0] < 10 / 71 < wide["precision_bounds"][1]
    with table.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert {row["id"] for row in rows} == set(items(WIDE=43))

    project.export(*((row | {"match": "no"}).values() for row in rows), name=table.name, columns=rows[0])
    project.vedette("feedback", "--import", str(table))
    asked = len(model.posted)
    said = project.vedette(*COMPARE[:-1]).output
    assert "Winner: A." in said
    assert "precision 0.14 (10 of 71; 0.08 to 0.24)" in said
    assert (len(model.posted), project.alerts()) == (asked, [])


def test_the_cost_comes_first_and_a_small_lead_is_no_win(project, model):
    titles = items(true_NARROW_WIDE=3, true_WIDE=2, quiet=3)
    judging(project, model, "It says NARROW.", titles)
    label(project, truth(titles))
    refusal = project.vedette(*COMPARE[:-1], "--model", "other", exits=2).output
    assert "3 candidates on 8 versions. 9 calls to make. Estimated cost: unknown" in refusal
    assert (model.posted, project.count("backfills")) == ([], 0)

    report = project.json(*COMPARE, "--latest", "0", exits=0)
    assert (report["winner"], report["to_label"]) == (None, [])
    assert "could be chance" in report["why"]
    assert [(each["recall"], each["cost_usd"]) for each in report["candidates"]] == [(0.6, 0.006), (1, 0.006)]
    assert {each["id"] for each in report["disagreements"]} == set(items(true_WIDE=2))


def test_no_winner_while_unlabelled_items_could_turn_it(sqlite_project, model):
    titles = items(true_NARROW_WIDE=30, true_WIDE=8, WIDE=12)
    judging(sqlite_project, model, "It says NARROW.", titles)
    label(sqlite_project, truth(name for name in titles if name.startswith("true")))
    report = sqlite_project.json(*COMPARE, exits=0)
    assert (report["winner"], report["to_label_count"]) == (None, 12)
    assert "could put A ahead" in report["why"]


def test_old_labels_are_scored_but_do_not_vouch_for_recent_items(sqlite_project, model):
    titles = items(true_WIDE=20, WIDE=5)
    judging(sqlite_project, model, "It says NARROW.", titles)
    label(sqlite_project, truth(items(true_WIDE=20)))
    report = sqlite_project.json(*COMPARE, "--latest", "5", exits=0)
    assert (report["candidates"][1]["found"], report["winner"], report["to_label_count"]) == (20, None, 5)


def test_the_inbox_scores_a_trial_and_takes_the_deciding_labels(sqlite_project, model):
    project = sqlite_project
    judging(project, model, "It says NARROW.", items(true_WIDE=6, quiet=2))
    with visiting(project) as inbox:
        inbox.open("/watches/news?condition=It says WIDE.&latest=50").press("Run the trial")
        eventually(lambda: inbox.open("/trials/2").texts("#scores h2"))
        for left in range(6, 0, -1):
            assert (inbox.texts("#scores h2"), len(inbox.texts("#to-label li"))) == (["No winner"], left)
            inbox.press("Match")
        assert inbox.texts("#scores h2") == ["The tried condition is better"]
        assert inbox.open("/watches/news").texts(".rows a") == ["It says WIDE."]
    assert project.alerts() == []


def test_the_statistics_agree_with_their_definitions():
    assert wilson(8, 10) == pytest.approx((0.4902, 0.9433), abs=1e-4)
    outcomes = [(True, False, True)] * 4 + [(False, True, True), (True, False, False)] + [(False, True, False)] * 3
    outcomes += [(True, True, True), (False, False, True)]

    def lead(rows):
        return math.fsum(sign * Confusion.of((row[n], row[2]) for row in rows).f1 for n, sign in ((0, 1), (1, -1)))

    swaps = list(itertools.product(*([(a, b, label), (b, a, label)] for a, b, label in outcomes)))
    by_enumeration = sum(lead(each) >= lead(outcomes) - 1e-12 for each in swaps) / len(swaps)
    assert chance_of_lead(outcomes) == pytest.approx(by_enumeration)
