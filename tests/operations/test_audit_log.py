"""Who asked for a change is recorded with it, whichever front end they used."""

import pytest

from tests.support.inbox import visiting
from tests.support.server import Reply
from vedette.operations.audit_log import Actor

LOG = "SELECT made_by, summary FROM interventions ORDER BY id"
DUE = "SELECT source FROM polls WHERE due_reason = 'forced' AND due_at IS NOT NULL ORDER BY source"


@pytest.fixture
def live(project, receiver, monkeypatch):
    """Two dead alerts. The login name is that of the inbox's reader."""
    monkeypatch.setenv("LOGNAME", "local")
    receiver.script = [Reply(status=400)] * 2
    project.export(["T1", "A private title"], ["T2", "Another"])
    project.watch(receiver=receiver, existing="judge")
    project.run(exits=1)
    return project


def test_both_front_ends_leave_the_same_record(live):
    first, second = live.column("SELECT dedupe_key FROM actions")
    item = {"watch": "news", "object": live.column("SELECT id FROM objects WHERE external_id = 'T1'")[0], "version": 1}
    requests = [
        (["poll", "things"], "/poll", {"name": "things"}),
        (["pause", "news"], "/pause", {"name": "news"}),
        (["resume", "news"], "/resume", {"name": "news"}),
        (["acknowledge", "things"], "/acknowledge", {"name": "things"}),
        (["retry", "things"], "/retry", {"name": "things"}),
        (["feedback", "T1", "--wrong"], "/feedback", item | {"mark": "wrong"}),
        (["resolve", first, "--drop"], "/resolve", {"id": second, "resolution": "drop"}),
    ]
    with visiting(live) as inbox:
        for command, path, form in requests:
            live.vedette(*command)
            assert inbox.submit(path, **form).status_code == 200
    records = [(by, summary.replace(second[:12], first[:12])) for by, summary in live.rows(LOG)]
    assert len(records) == 2 * len(requests)
    assert records[::2] == records[1::2]
    assert records[0] == ("local", "Made `things` due now.")
    assert live.column("SELECT receipt FROM actions") == ["local dropped it."] * 2


def test_a_refused_operation_leaves_no_record(live):
    for command in (["poll", "things", "absent"], ["pause", "absent"], ["resolve", "0" * 12, "--drop"]):
        live.vedette(*command, exits=2)
    with visiting(live) as inbox:
        for path in ("/poll", "/pause", "/resume", "/retry", "/acknowledge"):
            assert inbox.submit(path, name="absent").status_code == 404
    assert live.rows(LOG) == []


def test_a_change_and_its_record_commit_together(live, monkeypatch):
    record = Actor.record

    def fail_after(*arguments):
        record(*arguments)
        raise OSError("No space left")

    monkeypatch.setattr(Actor, "record", fail_after)
    for command in (["pause", "news"], ["resolve", "--all", "--drop"], ["feedback", "T1", "--wrong"]):
        with pytest.raises(OSError, match="No space"):
            live.vedette(*command)
    assert [live.count(table) for table in ("interventions", "stops", "feedback")] == [0, 0, 0]
    assert live.column("SELECT state FROM actions") == ["dead"] * 2


def test_poll_makes_the_named_sources_due_or_else_all(project):
    project.export(["1", "First"])
    project.watch()
    things = project.config["sources"]["things"]
    project.configure(sources={"things": things, "others": things})
    project.run()
    assert project.json("poll", "others", exits=0) == {"sources": ["others"]}
    assert project.column(DUE) == ["others"]
    assert "Made 2 sources due now" in project.vedette("poll").output
    assert project.column(DUE) == ["others", "things"]
