"""Users' own sources and destinations."""

import re
import sys
from pathlib import Path
from textwrap import dedent, indent

import pytest
from ruamel.yaml import YAML

from vedette.pipelines import build_definitions

MANUAL = (Path(__file__).parents[2] / "docs/topics/plugins.md").read_text()
IMPORTS = "import sys, threading, datetime, decimal\nfrom vedette.plugins import *\n"


@pytest.fixture
def project(sqlite_project, monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))
    return sqlite_project


def plugin(project, name, method, code, head="", **settings):
    """Writes a class with one method, and gives its entry."""
    project.write(
        f"{name}.py",
        f"{IMPORTS}class It:\n    {head}\n    def __init__(self, **settings): self.settings = settings\n"
        f"    def {method}:\n{indent(dedent(code), ' ' * 8)}\n",
    )
    return {"type": f"{name}:It", "settings": settings}


def source(project, name, code, **more):
    return plugin(project, name, "fetch(self, poll)", code, **more)


def follow_the_manual(project, monkeypatch):
    monkeypatch.setenv("HOME", str(project.folder))
    examples = dict(re.findall(r"```python\n# (\S+)\n(.*?)```", MANUAL, re.DOTALL))
    for name, code in examples.items():
        project.write(name, code)
    project.configure(**YAML(typ="safe").load(re.search(r"```yaml\n(.*?)```", MANUAL, re.DOTALL)[1]))
    project.write("notes/old.md", "TODO: rest")
    return examples


def test_the_manual_s_source_and_destination_work_as_written(project, monkeypatch):
    assert len(follow_the_manual(project, monkeypatch)["notes.py"].splitlines()) < 30
    project.sync()
    project.write("notes/new.md", "TODO: buy milk")
    project.write("notes/calm.md", "Nothing to do")
    assert "There is no folder" in project.sync(exits=1)
    (project.folder / "alerts").mkdir()
    (project.folder / "notes/old.md").unlink()
    project.sync()
    project.sync()
    subjects = sorted(file.read_text().splitlines()[0] for file in project.folder.glob("alerts/*"))
    assert subjects == ["[todo] Deleted: old", "[todo] New: new"]
    assert project.item("new.md")["words"] == 3


def test_dagster_in_another_folder_finds_the_file_beside_the_config(project, monkeypatch):
    follow_the_manual(project, monkeypatch)
    monkeypatch.chdir(project.folder / "notes")
    definitions = build_definitions(project.path)
    mirror = [key for key in definitions.resolve_all_asset_keys() if key.path[-1] == "notes_mirror"]
    assert definitions.resolve_job_def("vedette_watch").execute_in_process(asset_selection=mirror).success
    assert project.column("SELECT external_id FROM objects") == ["old.md"]


def test_entry_points_of_an_installed_package(project, monkeypatch):
    project.write("site/acme_watching.py", "class Orders:\n def fetch(self, poll): yield {'id': 7}\n")
    project.write("site/acme_paging.py", "class Pager:\n def send(self, payload): return payload['object']['id']\n")
    project.write("site/acme-1.0.dist-info/METADATA", "Metadata-Version: 2.1\nName: acme\nVersion: 1.0\n")
    project.write(
        "site/acme-1.0.dist-info/entry_points.txt",
        "[vedette.sources]\norders = acme_watching:Orders\n[vedette.destinations]\npager = acme_paging:Pager\n",
    )
    monkeypatch.syspath_prepend(project.folder / "site")
    project.configure(
        sources={"named": {"type": "orders"}, "imported": {"type": "acme_watching:Orders"}},
        watches={"all": {"source": ["named", "imported"], "existing": "judge", "notify": "pager"}},
        destinations={"pager": {"type": "pager"}},
    )
    project.sync()
    assert project.column("SELECT receipt FROM actions") == ["7", "7"]
    for entry, said in [
        ({"type": "order", "urls": []}, r"sources.a.type: unknown type `order`. Did you mean `orders`"),
        ({"type": "rss"}, "Use one of: feed, .*orders.* module:Class"),
        ({"type": "pager"}, "unknown type `pager`"),
        ({"type": "custom"}, "unknown type `custom`"),
        ({"type": "orders", "shop": 1}, "sources.a.shop: unknown key. .* under `settings:`"),
    ]:
        project.configure(sources={"a": entry}, watches={})
        assert re.search(said, project.sync(exits=2))


def test_whatever_a_source_does_fails_only_its_own_poll(project):
    broken = {
        "raises": ("yield {'id': 1}; 1 / 0", "ZeroDivisionError: division by zero, in raises.py, line 7"),
        "exits": ("sys.exit(3)", "SystemExit: 3"),
        "syntax": ("yield (", "could not be imported"),
        "nothing": ("pass", "gave a NoneType"),
        "one_dict": ("return {'id': 1}", "gave a dict"),
        "misspelt": ("poll.compleet = True", "compleet"),
        "odd_cursor": ("poll.cursor['at'] = datetime.date.today(); return []", "not a dict of JSON data"),
        "big_cursor": ("poll.cursor['ids'] = list(range(99999)); return []", "64 KB"),
        "leaky_cursor": ("poll.cursor = self.settings; return []", "holds a secret"),
        "leaky_error": ("raise ValueError(self.settings)", "'api_key': '***', 'db': 'pg://me:***@h'"),
        "busy": ("raise SourceBusy('Slow down.', object())", "Slow down."),
        "gone": ("raise SourceGone('Closed.')", "Closed."),
    }
    secrets = {"api_key": "hunter2-key", "db": "pg://me:hunter2-pw@h"}
    sources = {name: source(project, name, code, **secrets) for name, (code, _) in broken.items()}
    project.write("strict.py", "class It:\n def fetch(self, poll): return []\nclass Other: pass\n")
    project.write("quits.py", "raise SystemExit('no licence')")
    sources |= {
        "settings": {"type": "strict:It", "settings": {"colour": "red"}},
        "method": {"type": "strict:Other"},
        "absent": {"type": "no_such_module:It"},
        "quits": {"type": "quits:It"},
        "well": source(project, "email", "import email.utils; yield {'id': email.utils.quote('well')}"),
    }
    said = {name: words for name, (_, words) in broken.items()}
    said |= {"settings": "`settings:`", "method": "method `fetch`", "absent": "No module named", "quits": "no licence"}
    project.configure(sources=sources)
    assert "hunter2" not in project.sync(exits=1) + project.vedette("check", exits=1).output
    errors = dict(project.rows("SELECT source, last_error FROM polls"))
    assert errors.pop("well") is None
    assert {name: error for name, error in errors.items() if said[name] not in (error or "")} == {}
    assert project.column("SELECT external_id FROM objects") == ["well"]
    assert project.column("SELECT source FROM polls WHERE status = 'stopped'") == ["gone"]


def test_odd_items_are_stored_plainly_or_skipped_without_deleting(project):
    project.watch(source(project, "odd", "yield {'id': 'old'}; poll.complete = True"))
    project.sync()
    code = r"""
        loop = []; loop.append(loop)
        yield from ["text", {"title": "no id"}, {"id": 1, "x": object()}, {"id": 2, "x": loop}, Item("3", fields=5)]
        yield {"id": 0, "title": "a\0b", "Due Date": datetime.date(2026, 1, 2), "n": 2**70, "f": float("nan")}
        yield Item(4, fields={"price": decimal.Decimal("1.50"), "tags": {"b", "a"}}, unhashed={"views": 9})
        poll.complete = True
    """
    source(project, "odd", code)
    project.sync(exits=1)
    assert project.sync(exits=1).count("is skipped") == 5
    assert sorted(project.alerts()) == [("0", "created"), ("4", "created")]
    assert project.column("SELECT count(*) FROM objects WHERE deleted_at IS NULL") == [3]
    assert project.item("0").items() >= {"title": "ab", "due_date": "2026-01-02", "n": str(2**70), "f": None}.items()
    assert project.item("4").items() >= {"price": 1.5, "tags": ["a", "b"], "views": 9}.items()


def test_a_cursor_is_saved_only_when_fetch_ends_well(project):
    code = """
        start = 0 if poll.wants_everything else poll.cursor["next"]
        poll.cursor["next"] = start + 600
        yield from ({"id": number} for number in range(start, start + 600))
    """
    project.watch(source(project, "log", code), changes="updated")
    project.sync()
    source(project, "log", code + "    raise OSError")
    project.sync(exits=1)
    source(project, "log", code)
    project.sync()
    assert project.count("objects") == 1200
    project.wait(days=2)
    project.sync()
    assert project.column("SELECT cursor FROM polls") == ['{"next":600}']


def test_a_new_secret_silences_nothing_and_a_new_version_or_setting_does(project):
    def poll(title, head="", **settings):
        project.watch(source(project, "one", f"yield {{'id': 1, 'title': '{title}'}}", head=head, **settings))
        project.sync()
        return len(project.alerts())

    assert poll("a", token="first-token") == 0
    assert poll("b", token="second-token") == 1
    assert poll("c", "version = 2") == 1
    assert poll("d", "version = 2", shop="other") == 1
    assert poll("e", "version = 2", shop="other") == 2


def test_what_a_destination_does_decides_its_own_alert_s_state(project):
    cases = {
        "sent": ("pass", "done"),
        "not_sent": ("raise NotSent('Later.', 60)", "pending"),
        "refused": ("raise Refused('Never.')", "dead"),
        "raises": ("raise OSError(self.settings)", "unknown"),
        "exits": ("sys.exit()", "unknown"),
        "false": ("return False", "unknown"),
        "generator": ("yield", "unknown"),
        "syntax": ("(", "pending"),
    }
    send = "send(self, payload)"
    destinations = {name: plugin(project, name, send, code, token="hunter2") for name, (code, _) in cases.items()}
    destinations["keyed"] = plugin(project, "keyed", send, "raise OSError", head="idempotent = True")
    destinations["hangs"] = plugin(project, "hangs", send, "threading.Event().wait(60)") | {"timeout": "0.05s"}
    project.configure(
        sources={"one": source(project, "one", "yield {'id': 1}")},
        watches={"all": {"source": "one", "existing": "judge", "notify": list(destinations)}},
        destinations=destinations,
    )
    assert "hunter2" not in project.sync(exits=1)
    states = {name: state for name, (_, state) in cases.items()} | {"keyed": "pending", "hangs": "unknown"}
    assert dict(project.rows("SELECT destination, state FROM actions")) == states
    assert "'token': '***'" in project.column("SELECT last_error FROM actions WHERE destination = 'raises'")[0]
    assert "`syntax:It` could not be imported" in project.vedette("check", exits=1).output
