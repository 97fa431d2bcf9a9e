"""Urgencies, rates and test messages."""

from tests.support.server import HANG_UP, Reply

THREE_A_MINUTE = {"rate": {"messages": 3, "per": "1m"}}


def burst(project, count):
    project.export(["0", "old"], *([str(n), f"Item {n}"] for n in range(1, count + 1)))


def start(project, receiver, **hook):
    project.watch(receiver=receiver, hook=hook)
    burst(project, 0)
    project.sync()


def carried(receiver):
    """The ids of the objects in each message."""
    return [[int(alert["object"]["id"]) for alert in body.get("items", [body])] for body in receiver.posted]


def test_a_burst_past_the_rate_becomes_one_summary(project, receiver):
    start(project, receiver, **THREE_A_MINUTE)
    burst(project, 40)
    project.sync()
    messages = carried(receiver)
    assert [len(ids) for ids in messages] == [1, 1, 38]
    assert sorted(number for ids in messages for number in ids) == list(range(1, 41))
    assert "done, in a summary" in project.vedette("explain", str(messages[2][0])).output

    burst(project, 45)
    project.sync()
    assert len(receiver.posted) == 3
    project.wait(seconds=61)
    project.run()
    assert [len(ids) for ids in carried(receiver)[3:]] == [1, 1, 3]
    assert sorted(number for ids in carried(receiver) for number in ids) == list(range(1, 46))


def test_a_webhook_has_no_rate_by_default(sqlite_project, receiver):
    start(sqlite_project, receiver)
    burst(sqlite_project, 30)
    sqlite_project.sync()
    assert len(receiver.posted) == 30


def test_an_alert_that_may_have_arrived_keeps_its_own_key(project, receiver):
    start(project, receiver, idempotent=True, rate={"messages": 1, "per": "1m"})
    receiver.script = [HANG_UP]
    burst(project, 1)
    project.sync(exits=1)
    burst(project, 4)
    for _ in range(3):
        project.sync(exits=None)
        project.wait(seconds=61)
    assert sorted(map(sorted, carried(receiver))) == [[1], [1], [2, 3, 4]]
    assert len({body["id"] for body in receiver.posted}) == 2
    assert project.problems() == []


def test_a_summary_whose_reply_is_lost_is_one_decision(project, receiver):
    start(project, receiver, rate={"messages": 1, "per": "1m"})
    receiver.script = [HANG_UP]
    burst(project, 30)
    project.sync(exits=1)
    (problem,) = project.json("status")["problems"]
    assert (problem["kind"], problem["count"]) == ("unknown", 30)
    project.vedette("resolve", problem["id"], "--resend")
    project.wait(seconds=61)
    project.run()
    assert receiver.posted[0] == receiver.posted[1]


def test_a_destination_takes_only_its_urgencies(sqlite_project, receiver):
    project = sqlite_project
    project.watch(receiver=receiver, hook={"urgency": "high"})
    project.config["watches"]["loud"] = {"source": "things", "urgency": "high", "notify": "hook"}
    project.configure()
    burst(project, 0)
    assert "never hears of news" in project.vedette("check").output
    project.sync()
    burst(project, 1)
    project.sync()
    assert [body["watch"] for body in receiver.posted] == ["loud"]
    assert len(project.alerts()) == 2
    assert "Not to hook" in project.vedette("explain", "1").output


def test_check_sends_a_test_message_only_when_asked(sqlite_project, receiver):
    start(sqlite_project, receiver)
    sqlite_project.vedette("check")
    assert receiver.posted == []
    sqlite_project.vedette("check", "--send")
    assert [body["kind"] for body in receiver.posted] == ["test"]
    receiver.script = [Reply(status=404)]
    assert "refused" in sqlite_project.vedette("check", "--send", exits=1).output
    assert sqlite_project.count("actions") == 0
