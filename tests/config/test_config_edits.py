"""An edit that Vedette makes to a config changes nothing else in it."""

import pytest

from tests.support.inbox import visiting
from vedette.config.load import load_config

HEAD = """\
---
# A\u00a0note, pasted from a page
timezone:    'UTC'     # aligned
sources:
    things: { type: files,  path: exports/*.csv,
              key: id }   # two lines

watches:   # all of them
    # The first
    news:
        source: things
"""
TAIL = """
# The end
destinations: ~
"""


def write(project, middle):
    project.export(("t1", "Hello"))
    project.write("vedette.yaml", HEAD + indented(middle) + TAIL)


def indented(lines):
    return "".join(f"        {line}\n" for line in lines.splitlines())


@pytest.mark.parametrize(
    ("before", "new", "after"),
    [
        ("condition: |  # a note\n  Old\n  # text\n# below", "New", "condition: |  # a note\n  New\n# below"),
        ("condition: >-  # a > b\n    Old", "One\nTwo: #", "condition: |-  # a > b\n    One\n    Two: #"),
        ("condition:  # a note\n  Old\n  words  # more", 'A "b": c', 'condition:  # a note\n  "A \\"b\\": c"  # more'),
        ("condition: &own 'Old'   # a note", "新しい", 'condition: &own "新しい"   # a note'),
        ("title: &t Old\ncondition: *t  # shared", "New", 'title: &t Old\ncondition: "New"  # shared'),
        ("condition:  # none yet", "New", 'condition: "New"  # none yet'),
        ("condition:\nowner: me", "New", 'condition: "New"\nowner: me'),
    ],
)
def test_saving_a_condition_changes_only_its_words(sqlite_project, before, new, after):
    write(sqlite_project, before)

    with visiting(sqlite_project) as visitor:
        visitor.open("/watches/news/edit").press("Save", condition=new)

    assert sqlite_project.path.read_text() == HEAD + indented(after) + TAIL


@pytest.mark.parametrize(
    "examples",
    [
        "examples:\n  match:  # good\n  # first\n  - One  # 1\n  - Two",
        "examples:\n  match:\n      - |  # block\n        One",
        "examples: {match: [One,  # 1\n   Two], ignore: No}  # both",
        "examples: {match: []}  # none",
    ],
)
def test_an_example_that_is_undone_leaves_the_text_as_it_was(sqlite_project, model, examples):
    project = sqlite_project
    write(project, f"model: {model.config()}\ncondition: Down\n{examples}")
    before = project.path.read_text()
    project.run()

    project.vedette("feedback", "t1", "--missed", "--example")
    assert load_config(project.path).config.watches["news"].examples.match[0] == "Hello"
    project.vedette("feedback", "t1", "--undo")

    assert project.path.read_text() == before


@pytest.mark.parametrize(
    "examples",
    ["# none", "examples:  # later", "examples: {}  # later", "examples:\n  match: |  # lone\n    One\n  # more"],
)
def test_a_first_example_keeps_the_comments(sqlite_project, model, examples):
    project = sqlite_project
    write(project, f"model: {model.config()}\ncondition: Down\n{examples}")
    comments = [line.partition("#")[2] for line in project.path.read_text().splitlines() if "#" in line]
    project.run()

    project.vedette("feedback", "t1", "--missed", "--example")

    assert load_config(project.path).config.watches["news"].examples.match[0] == "Hello"
    assert [line.partition("#")[2] for line in project.path.read_text().splitlines() if "#" in line] == comments


def test_adding_a_watch_only_adds_lines(sqlite_project):
    write(sqlite_project, "where: |  # a rule\n  item.id != ''")
    before = sqlite_project.path.read_text()

    sqlite_project.vedette("add", "things", "--name", "more")

    assert sqlite_project.path.read_text().replace("    more:\n      source: things\n", "") == before
    assert set(load_config(sqlite_project.path).config.watches) == {"more", "news"}
