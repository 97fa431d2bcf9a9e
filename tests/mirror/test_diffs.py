"""A diff says what changed, as it was written, wherever it is shown. tests/contracts has the destinations."""

import json
import random

import pytest

from tests.support.inbox import visiting
from tests.support.model_server import PATH, completion
from vedette.core.domain import Item
from vedette.formats.diff import describe_changes
from vedette.formats.short_diff import shortened

GAINED = ["1500 USD credit", "- restart it", "No data was lost"]
FILLER = "lorem ipsum dolor " * 44


def changes(old, new):
    return describe_changes(Item("1", fields={"terms": old}), Item("1", fields={"terms": new}))


def signed(lines, sign):
    return [line[2:] for line in lines if line.startswith(f"{sign} ")]


@pytest.fixture
def shown(sqlite_project, model, receiver):
    """Changes a cell, and gives the lines that each place shows."""
    project = sqlite_project

    def shown(old, new):
        project.watch(receiver=receiver, model=model)
        project.configure(briefings={"morning": {"cron": "0 8 1 1 *"}})
        for terms in (old, new):
            project.export(["1", "OUTAGE", terms], columns=["id", "title", "terms"])
            project.sync()
        model.routes[PATH] = completion(json.dumps({"statements": []}))
        project.vedette("brief", "morning", "--preview", exits=None)
        judged, briefed = (asked["messages"][1]["content"] for asked in model.posted)
        places = {
            "payload": receiver.posted[0]["diff"].splitlines(),
            "prompt": judged.partition("What changed:")[2].partition("The item now:")[0].splitlines(),
            "terminal": [line[4:] for line in project.vedette("explain", "1").output.splitlines()],
        }
        with visiting(project) as visitor:
            for path in ("/", "/items/1"):
                nodes = visitor.open(path).page.css(".diff > *")
                places[path] = [{"del": "- ", "ins": "+ "}.get(node.tag, "  ") + node.text() for node in nodes]
        return places, briefed

    return shown


@pytest.mark.parametrize("old", ["", "We looked into it"])
def test_lines_that_a_cell_gains_are_added_lines(shown, old):
    places, briefed = shown(old, "\n".join([old, *GAINED]))
    for place, lines in (places | {"briefing": briefed.splitlines()}).items():
        assert (signed(lines, "-"), signed(lines, "+")) == ([], GAINED), place


@pytest.mark.parametrize("length", [280, 790])
def test_the_end_of_a_long_field_is_shown(shown, length):
    places, briefed = shown(f"{FILLER[:length]} 100 USD", f"{FILLER[:length]} 9000 USD")
    for place, lines in places.items():
        (removed,), (added,) = signed(lines, "-"), signed(lines, "+")
        assert (removed[-8:], added[-9:], added[:7]) == (" 100 USD", " 9000 USD", "terms: "), place
    assert " 100 USD" in briefed
    assert " 9000 USD" in briefed


def test_changes_far_apart_are_each_shown(shown):
    text = FILLER.join(["", "fee {} USD ", "within {} days ", "to {} ", ""])
    places, briefed = shown(text.format(100, 30, "Rome"), text.format(9000, 7, "Oslo"))
    for place, lines in places.items():
        for sign, words in {"-": ["100 USD", "30 days", "Rome"], "+": ["9000 USD", "7 days", "Oslo"]}.items():
            assert [each in line for each, line in zip(words, signed(lines, sign), strict=True)] == [True] * 3, place
    assert all(words in briefed for words in ("100 USD", "9000 USD", "30 days", "7 days", "Rome", "Oslo"))


def test_a_change_in_long_nested_json_is_shown_under_its_path():
    def terms(price, note, *tags):
        return {"a": FILLER, "plan": {"about": FILLER, "price": price, "note": note}, "tags": [FILLER, *tags]}

    assert changes(terms(100, "Hello"), terms(9000, "Hello\n- restart it", "sale")).splitlines() == [
        "- terms.plan.price: 100",
        "+ terms.plan.price: 9000",
        "  terms.plan.note:",
        "+ - restart it",
        "  terms.tags:",
        '+ "sale"',
    ]


def test_short_changes_keep_the_text_that_stored_answers_were_given_for():
    old = Item("1", "A", "Pro plan\n$10", fields={"n": 1, "note": "", "tags": {"b": [1], "a": "x\ny"}})
    new = Item("1", "B", "Pro plan\n$12", fields={"n": 2, "note": "a  - b", "tags": {"b": [2], "a": "x\ny"}})
    assert describe_changes(old, new) == (
        "- n: 1\n+ n: 2\n- note: (empty)\n+ note: a  - b\n"
        '- tags: {"a":"x\\ny","b":[1]}\n+ tags: {"a":"x\\ny","b":[2]}\n'
        "- title: A\n+ title: B\n  Pro plan\n- $10\n+ $12"
    )


def test_a_long_line_that_changes_beside_a_new_one_shows_both():
    lines = changes(f"Terms\n{FILLER}100 USD", f"Terms\nNew\n{FILLER}9000 USD").splitlines()
    assert [line[-8:] for line in signed(lines, "-")] == [" 100 USD"]
    assert [line[-8:] for line in signed(lines, "+")] == ["New", "9000 USD"]


def test_a_shortened_diff_keeps_both_sides_and_whole_lines_and_counts_the_rest():
    diff = changes(*("\n".join(f"{word} {n} costs 9000" for n in range(300)) for word in ("Old", "New")))
    once = shortened(diff, lambda text: len(text) <= 2000)
    *lines, rest = shortened(once, lambda text: len(text) <= 200).splitlines()
    assert set(lines) <= set(diff.splitlines())
    assert len(signed(lines, "-")) == len(signed(lines, "+")) > 0
    assert rest == f"  … and {len(diff.splitlines()) - len(lines)} more lines"


@pytest.mark.parametrize("seed", range(20))
def test_no_edit_of_a_long_value_is_hidden(seed):
    chance = random.Random(seed)
    old = chance.choices(["lorem", "ipsum", "-", "+", "dolor\nsit"][: chance.randint(1, 5)], k=600)
    new = list(old)
    edits = [f"edit{number}x" for number in range(chance.randint(1, 8))]
    for edit, place in zip(edits, sorted(chance.sample(range(600), len(edits)), reverse=True), strict=True):
        new[place : place + chance.randint(0, 1)] = [edit]
    lines = changes(" ".join(old), " ".join(new)).splitlines()
    assert all(line[:2] in ("- ", "+ ", "  ") for line in lines)
    assert all(edit in "\n".join(signed(lines, "+")) for edit in edits)
