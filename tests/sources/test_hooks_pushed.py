"""The `webhook` source."""

import pytest

from tests.support.hooks import PUSHED, listening, pushed
from tests.support.workspace import VERSIONS

EVERY_CHANGE = ["created", "updated", "deleted"]


def told(receiver):
    return [(alert["change"], alert["object"]["id"], alert["item"]["title"]) for alert in receiver.posted]


def push(project, *payloads, exits=0):
    """The server is gone before the pass, so only what it stored can count."""
    with listening(project) as endpoint:
        for payload in payloads:
            endpoint.send(payload)
    return project.run(exits=exits)


def test_a_stale_push_never_overwrites_newer_state(project, receiver):
    project.watch(PUSHED, receiver, changes=EVERY_CHANGE)
    push(
        project,
        {"id": 1, "title": "second", "updated_at": "2024-05-01T12:00:00+02:00"},
        {"id": 1, "title": "first", "updated_at": "2024-05-01T09:59:59Z"},
        {"id": 1, "title": "second", "updated_at": 1714561200},  # 11:00, and no change
        {"id": 1, "title": "between", "updated_at": 1714559400000},
        {"id": 1, "deleted": True, "updated_at": "2024-05-02"},
        {"id": 1, "title": "before its deletion", "updated_at": "2024-05-01 23:00"},
        {"id": 2, "title": "never seen", "deleted": True, "updated_at": 20},
        {"id": 2, "title": "late", "updated_at": 10},
    )
    assert sorted(told(receiver)) == [
        ("created", "1", "second"),
        ("deleted", "1", "second"),
        ("deleted", "2", "never seen"),
    ]


def test_without_a_time_each_push_counts_in_order_of_arrival(project):
    project.watch(PUSHED)
    push(project, *({"id": "door", "title": state, "Odd Note": "a\0b"} for state in ("open", "shut", "shut", "open")))
    assert [item.title for item in project.versions()] == ["open", "shut", "open"]
    assert project.item("door")["odd_note"] == "ab"


def test_paths_choose_the_objects_and_their_fields(sqlite_project, receiver):
    fields = {"title": "name", "total": "price.total", "shop": "envelope.shop", "seen": "seen"}
    source = pushed(records="orders", key=["envelope.shop", "number"], fields=fields, ignore="seen")
    sqlite_project.watch(source, receiver, where="item.total > 10")
    orders = [{"number": n, "name": f"Order {n}", "price": {"total": n * 10}, "seen": 1} for n in (1, 2)]
    again = [order | {"seen": 2, "unchosen": 1} for order in orders]
    push(sqlite_project, *({"shop": "north", "orders": each} for each in (orders, again, [])))
    assert told(receiver) == [("created", "north|2", "Order 2")]


def test_what_cannot_be_read_is_kept_until_an_edit_and_holds_up_nothing(project, receiver):
    project.watch(PUSHED, receiver)
    said = push(project, [{"ref": 1, "title": "old"}, {"ref": 2}, {"id": 3}], {"id": 1, "title": "new"}, exits=1)
    assert "Set `key:`" in said
    push(project, {"id": 4})
    assert "1 event could not be read" in project.vedette("status").output
    project.watch(pushed(key="id || ref"), receiver)
    project.run()
    assert sorted(receiver.posted_ids) == ["1", "2", "3", "4"]
    assert project.item("1")["title"] == "new"
    assert "could not be read" not in project.vedette("status").output


@pytest.mark.parametrize(
    ("payload", "said"),
    [
        (["text"], "not a JSON object"),
        ({"id": 1, "updated_at": "last Tuesday"}, "not an ISO 8601 or Unix time"),
        ({"id": 1, "updated_at": "2999-01-01"}, "over a day ahead"),
    ],
)
def test_an_unreadable_object_is_named_by_its_cause(sqlite_project, payload, said):
    sqlite_project.watch(PUSHED)
    assert said in push(sqlite_project, payload, exits=1)


def test_an_edit_of_the_fields_alerts_on_real_changes_only(sqlite_project, receiver):
    project = sqlite_project
    project.configure(sources={"things": PUSHED})
    push(project, [{"id": 1, "name": "same"}, {"id": 2, "name": "before"}])
    project.watch(pushed(fields={"title": "name"}), receiver)
    push(project, [{"id": 1, "name": "same"}, {"id": 2, "name": "after"}])
    assert told(receiver) == [("updated", "2", "after")]


def test_stripe_needs_no_paths(sqlite_project, receiver):
    def event(id, kind, created, status):
        subject = {"id": "pi_1", "status": status, "client_secret": "pi_1_secret_x"}
        return {"id": id, "type": f"payment_intent.{kind}", "created": created, "data": {"object": subject}}

    sqlite_project.watch(pushed("stripe"), receiver, where='item.status != ""')
    push(sqlite_project, event("e2", "succeeded", 20, "succeeded"), event("e1", "created", 10, "processing"))
    assert told(receiver) == [("created", "pi_1", "payment_intent.succeeded")]
    assert "secret" not in str(sqlite_project.contents(VERSIONS))


def test_a_slack_message_is_one_object_through_its_edit_and_deletion(sqlite_project):
    message = {"type": "message", "user": "U1", "text": "Is it down?", "ts": "100.000200"}
    edit = {"subtype": "message_changed", "ts": "101.5", "message": message | {"text": "It is down"}}
    deletion = {"subtype": "message_deleted", "ts": "102.5", "deleted_ts": message["ts"]}
    events = [each | {"channel": "C1", "event_ts": each["ts"]} for each in (message, edit, deletion)]
    sqlite_project.watch(pushed("slack"))
    push(sqlite_project, *({"event_id": each["ts"], "event": each} for each in events))
    changes = sqlite_project.rows("SELECT object_id, change FROM object_versions ORDER BY version")
    assert changes == [(1, "created"), (1, "updated"), (1, "deleted")]
    assert [item.body for item in sqlite_project.versions()] == ["Is it down?", "It is down", "It is down"]


def test_standard_webhooks_may_wrap_the_object_or_not(sqlite_project, receiver):
    def wrapped(day, title):
        return {"type": "thing.updated", "timestamp": f"2024-05-0{day}T00:00:00Z", "data": {"id": 1, "title": title}}

    sqlite_project.watch(pushed("standard"), receiver)
    push(sqlite_project, wrapped(2, "newer"), wrapped(1, "older"), {"id": 2, "title": "flat", "data": {"id": 3}})
    assert sorted(told(receiver)) == [("created", "1", "newer"), ("created", "2", "flat")]


def test_a_source_that_is_never_pushed_to_waits_and_can_be_missed(sqlite_project):
    project = sqlite_project
    project.watch(pushed(expect_change_within="1d"))
    assert "arrive by webhook" in project.vedette("check").output
    project.run()
    assert "waiting for an event" in project.vedette("status").output
    project.wait(days=2)
    assert project.problems() == [("unchanged", 1)]
