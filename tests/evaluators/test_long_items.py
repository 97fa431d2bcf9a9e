"""What a model is asked about an item that is long."""

import hashlib
import json

import pytest

BODY = ("id", "title", "body")


def filler(sentences, start=0):
    return " ".join(f"This is sentence number {n}." for n in range(start, start + sentences))


def policy(names, heading="Subprocessors", intro="We share data with these companies:", sections=50):
    clauses = [f"Clause {n}\n{filler(100, 100 * n)}" for n in range(sections)]
    return "\n".join([*clauses[:30], heading, *filter(None, [intro]), *names, *clauses[30:]])


def versions(project, *bodies, columns=BODY):
    for body in bodies:
        project.export(["1", "Policy", body], columns=columns)
        project.sync(exits=None)


def sizes(model):
    return [sum(len(message["content"].encode()) for message in body["messages"]) for body in model.posted]


def test_a_long_item_is_read_in_parts_that_fit(sqlite_project, model):
    sqlite_project.watch(model=model.config(context_tokens=1500), existing="judge")
    versions(sqlite_project, f"{filler(300)} OUTAGE at the end.")
    assert sqlite_project.alerts() == [("1", "created")]
    assert len(model.posted) > 2
    assert max(sizes(model)) < 3 * 1500
    assert all(any(f"number {n}." in seen for seen in model.items_seen) for n in range(300))


@pytest.mark.parametrize(
    ("layout", "context_tokens", "column"),
    [
        ({}, 8192, "body"),
        ({"heading": "## Subprocessors"}, 200_000, "body"),
        ({"heading": "31. Subprocessors", "intro": "These process data."}, 8192, "text"),
        ({"intro": ""}, 8192, "body"),
    ],
)
def test_one_name_in_a_long_policy_is_one_small_call_under_its_heading(
    sqlite_project, model, layout, context_tokens, column
):
    sqlite_project.watch(model=model.config(context_tokens=context_tokens))
    names = [f"Vendor {letter} Ltd" for letter in "ABCDEFGH"]
    before, after = policy(names, **layout), policy([*names[:6], "Newcomer Inc", *names[6:]], **layout)
    assert len(before) > 140_000
    versions(sqlite_project, before, after, columns=("id", "title", column))
    [seen] = model.items_seen
    assert "Vendor F Ltd\n+ Newcomer Inc\n  Vendor G Ltd" in seen
    assert "Subprocessors" in next(line for line in seen.splitlines() if line.startswith("  Under: "))
    assert len(seen) < 1000


def test_changes_far_apart_keep_their_own_headings(sqlite_project, model):
    sqlite_project.watch(model=model)
    before = policy([])
    after = before.replace("number 150.", "number 150, amended.").replace("This is sentence number 4850. ", "")
    versions(sqlite_project, before, after)
    [seen] = model.items_seen
    first, second = seen.split("  Under: ")[1:]
    assert first.startswith("Clause 1\n")
    assert "- This is sentence number 150.\n+ This is sentence number 150, amended." in first
    assert second.startswith("Clause 48\n")
    assert "- This is sentence number 4850." in second


def test_unchanged_text_is_not_judged_again(sqlite_project, model):
    sqlite_project.watch(model=model)
    versions(sqlite_project, *(f"An OUTAGE. {filler(2000)} {end}" for end in ("Calm.", "Still calm.", "An OUTAGE!")))
    assert (sqlite_project.alerts(), len(model.posted)) == ([("1", "updated")], 2)


def test_each_part_of_a_large_change_holds_some_of_it(sqlite_project, model):
    sqlite_project.watch(model=model.config(context_tokens=1500, max_parts=20))
    versions(sqlite_project, filler(1000), f"{filler(500)} {filler(150, 5000)} {filler(400, 600)}")
    assert all("\n+ This" in seen or "\n- This" in seen for seen in model.items_seen)
    assert max(sizes(model)) < 3 * 1500
    read = "".join(model.items_seen)
    assert all(f"+ This is sentence number {n}." in read for n in range(5000, 5150))
    assert all(f"- This is sentence number {n}." in read for n in range(500, 600))


@pytest.mark.parametrize("earlier", [[], ["Calm."]])
def test_no_match_in_what_was_read_is_unsure_while_more_lies_beyond(sqlite_project, model, earlier):
    sqlite_project.watch(model=model.config(context_tokens=1500, max_parts=2), existing="judge")
    versions(sqlite_project, *earlier, f"{filler(2000)} An OUTAGE.")
    assert (sqlite_project.alerts(), len(model.posted)) == ([], len(earlier) + 2)
    assert sqlite_project.column("SELECT status FROM evaluations ORDER BY id")[-1] == "unsure"
    assert "Only partly read" in sqlite_project.vedette("explain", "1").output


def test_ordinary_items_are_asked_about_as_the_first_release_did(sqlite_project, model):
    """Or else their stored answers would be paid for again. The digest is of what that release sent."""
    sqlite_project.watch(model=model, existing="judge")
    versions(sqlite_project, "It costs $10.", "It costs $12.", filler(100), f"{filler(100)} One more.")
    sqlite_project.export(["1", "Policy", f"{filler(100)} One more."], ["2", "Long", filler(1500)], columns=BODY)
    sqlite_project.sync()
    sent = json.dumps([body["messages"] for body in model.posted])
    assert hashlib.sha256(sent.encode()).hexdigest()[:16] == "c7431f26f006ab56"
