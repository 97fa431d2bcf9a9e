"""`include:`: a file for each person."""

import pytest

from tests.support.inbox import TOKENS, visiting
from tests.support.workspace import TICKETS
from vedette.config.last_good import load_last_good
from vedette.config.load import load_config

ANA = "# Ana's\nwatches:\n  anas:\n    source: things\n    existing: judge\n"


@pytest.fixture
def project(sqlite_project):
    sqlite_project.configure(include="people/*.yaml", sources={"things": TICKETS})
    sqlite_project.export(["1", "OUTAGE"])
    sqlite_project.write("people/ana.yaml", ANA)
    return sqlite_project


def watches(project):
    return list(project.json("status")["watches"])


def test_files_as_people_save_them_make_one_config(project, receiver, monkeypatch):
    monkeypatch.setenv("BENS_URL", receiver.url("/ben"))
    ben = """
        sources: {own: {type: files, path: exports/*.csv}}
        destinations: {ben: {type: webhook, url: ${BENS_URL}}}
        watches: {bens: {source: own, existing: judge, notify: ben, title: 障害}}
        workflows:
    """
    project.write("people/bén 2.yaml", "\ufeff" + ben.replace("\n", "\r\n"))
    for name, text in {"empty": "", "bom": "\ufeff", "note": "---\n# later\n", ".#ana": "[", "old.yaml/x": "["}.items():
        project.write(f"people/{name}.yaml", text)
    project.write("people/ana.yaml~", ANA)
    project.configure(include=["people/*.yaml", "./people/ana.yaml", "*.yaml", "nobody/**/*.yml"])
    project.run()
    assert (watches(project), [alert["watch"] for alert in receiver.posted]) == (["anas", "bens"], ["bens"])

    project.write("people/empty.yaml", ANA)
    project.write("people/ana.yaml", "")
    project.sync()
    assert len(project.alerts()) == 2  # a watch that moved is the same watch


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (ANA, "ben.yaml, line 3: watches.anas: this name is also defined in people/ana.yaml, line 3."),
        (
            "sources:\n  things: {}",
            "ben.yaml, line 2: sources.things: this name is also defined in vedette.yaml, line 1",
        ),
        ("\ufeffwatches:\r\n  b:\r\n    source: things\r\n    alrt: once", "ben.yaml, line 4: watches.b.alrt: unknown"),
        ("watches:\n  b:\n    owner: ben", "ben.yaml, line 2: watches.b.source: this key is required"),
        ("watches:\n  b:\n    source: gone", "ben.yaml, line 3: watches.b.source: there is no source `gone`"),
        ("sources:\n b:\n  type: feed\n  urls:\n  - https://example.com\n  - x", "ben.yaml, line 6: sources.b.urls.1"),
        ("watches:\n  b: {source: ${NOT_SET}}", "ben.yaml, line 2: watches.b.source: the environment variable"),
        ("watches:\n  b.c: {source: things}", "ben.yaml, line 2: watches.b.c: a name is"),
        ("watches:\n\tb: 1", "ben.yaml, line 2: not valid YAML"),
        ("\nwatchs: {}", "ben.yaml, line 2: watchs: an included file does not take this key. Did you mean `watches`?"),
        ("include: more.yaml", "Other settings belong in vedette.yaml"),
        ("watches: [b]", "ben.yaml, line 1: watches: this takes `key: value` lines"),
        ("- b", "ben.yaml, line 1: the file: this takes sections"),
        ("watches: {}".encode("utf-16"), "ben.yaml is not UTF-8 text"),
        pytest.param("#" * 1_999_990, "over the limit of 2 MB", id="large"),
    ],
)
def test_a_mistake_names_its_file_and_line(project, text, said):
    project.write("people/ben.yaml", text)
    assert said in project.vedette("status", exits=2).output


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("\n  - people/ana.yaml\n  - people/bne.yaml", "line 3: include.1: there is no file people/bne.yaml"),
        ("people", "line 1: include.0: there is no file people. Name a file, or a glob"),
        ("${NOT_SET}/people/*.yaml", "line 1: include: the environment variable NOT_SET is not set"),
        ("{a: b}", "line 1: include.0: this takes text"),
        ('"people\\ana.yaml"', "line 1: include.0: a path has no control characters"),
    ],
)
def test_a_wrong_include_is_a_mistake_of_the_main_file(project, written, said):
    project.write("vedette.yaml", f"include: {written}")
    assert f"vedette.yaml, {said}" in project.vedette("status", exits=2).output


@pytest.mark.parametrize(
    ("include", "folder", "exits"), [("people/*.yaml", "people", 2), ("**/*.yaml", "out", 2), ("*.yaml", "out", 0)]
)
def test_no_item_can_be_written_into_the_config(project, include, folder, exits):
    step = {"name": "save", "type": "write_file", "path": folder + "/{{ item.id }}", "content": "{{ item.body }}"}
    project.configure(include=include, workflows={"flow": {"steps": [step]}})
    assert ("could name an included file" in project.vedette("status", exits=exits).output) == bool(exits)


def test_edits_are_picked_up_and_a_bad_one_leaves_the_last_good_config(project):
    with visiting(project) as inbox:

        def shown():
            return inbox.open("/watches").texts("main h2")

        ben = project.write("people/ben.yaml", "watches: {bens: {source: things}}")
        assert shown() == ["anas", "bens"]
        good = load_config(project.path).digest
        project.write("people/ana.yaml", ANA + "    title: Edited\n")
        ben.write_text("watches: [")
        assert shown() == ["anas", "bens"]
        assert load_last_good(project.path).digest == good  # as Dagster's processes load it
        ben.unlink()
        assert shown() == ["Edited"]
        project.configure(include=["people/*.yaml", "new.yaml"])
        assert shown() == ["Edited"]
        project.write("new.yaml", "watches: {news: {source: things}}")
        assert shown() == ["Edited", "news"]


def test_add_writes_to_the_file_that_is_named(project, monkeypatch):
    main, ben = project.path.read_text(), project.write("people/ben.yaml", "")
    assert "not a file of the config" in project.vedette("add", "things", "--file", "ben.yml", exits=2).output
    assert "`anas` already" in project.vedette("add", "things", "--name", "anas", exits=2).output
    project.export(["1", "a"], name="orders.csv")
    monkeypatch.chdir(ben.parent)
    assert "Added to people/ben.yaml" in project.vedette("add", "../orders.csv", "--file", "ben.yaml").output
    assert "path: orders.csv" in ben.read_text()
    assert (watches(project), project.path.read_text()) == (["anas", "orders_watch"], main)


def test_the_inbox_and_feedback_write_to_the_owner_s_file_and_keep_its_form(project, model):
    project.configure(model=model.config(), inbox={"tokens": TOKENS})
    ana = project.write("people/ana.yaml", "\ufeff" + (ANA + "    condition: Old  # why\n").replace("\n", "\r\n"))
    main, ben = project.path.read_text(), project.write("people/ben.yaml", "# Ben's\n")
    project.run()
    assert "of people/ana.yaml" in project.vedette("feedback", "1", "--wrong", "--example").output
    with visiting(project) as inbox:
        inbox.headers["Authorization"] = f"Bearer {TOKENS['ben']}"
        inbox.open("/watches/anas/edit").press("Save", condition="New")
        inbox.open("/add").press("Preview", url="things").press("Add the watch")
    assert ana.read_bytes().startswith(b"\xef\xbb\xbf# Ana's\r\n")
    assert b'condition: "New"  # why\r\n' in ana.read_bytes()
    assert b"OUTAGE" in ana.read_bytes()
    assert ben.read_text() == "# Ben's\nwatches:\n  things_watch:\n    source: things\n"
    assert project.path.read_text() == main
