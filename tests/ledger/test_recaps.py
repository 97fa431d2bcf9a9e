"""Chat and mail are told what may not have arrived. tests/contracts has what holds for each kind."""

import re
from collections import Counter

import pytest

from tests.contracts.destinations.slack import World
from tests.engine.test_crashes import RUN, held_at, kill
from tests.support import smtp_server as smtp
from tests.support.server import HANG_UP, Gate, Reply

LABEL = "may not have arrived"


@pytest.fixture
def slack(project, request):
    world = World(project, request.getfixturevalue)
    configure(world)
    return world


def configure(slack, **settings):
    slack.project.watch(existing="judge", notify=["chat"])
    slack.project.configure(destinations={"chat": slack.config | settings})


def put(project, count):
    rows = ([n, f"item{n}x", f"https://example.com/{n}"] for n in range(count))
    project.export(*rows, columns=["id", "title", "url"])


def outage(slack):
    return slack.answering(lambda _: Reply(status=503))


def in_doubt(slack, count=2):
    put(slack.project, count)
    with outage(slack):
        slack.project.run(exits=1)
    slack.project.wait(minutes=1)


def told(slack):
    return Counter(re.findall(r"item(\d+)x", "".join(slack.messages())))


def recaps(slack):
    return [message for message in slack.messages() if LABEL in message]


def test_after_an_outage_one_message_lists_what_may_not_have_arrived(slack):
    project = slack.project
    put(project, 30)
    with outage(slack):
        for _ in range(8):
            project.run(exits=1)
            project.wait(minutes=2)
    assert project.problems() == [("unknown", 1)] * 20 + [("unknown", 10)]
    project.wait(minutes=10)
    project.run()
    project.wait(days=1)
    project.sync()
    assert (len(recaps(slack)), told(slack)) == (1, Counter(map(str, range(30))))
    assert (project.problems(), set(project.column("SELECT state FROM actions"))) == ([], {"done"})


def test_an_outage_of_days_is_never_given_up(slack):
    in_doubt(slack)
    with outage(slack):
        for _ in range(14):
            slack.project.run(exits=1)
            slack.project.wait(hours=6)
    slack.project.run()
    assert (len(recaps(slack)), told(slack)) == (1, {"0": 1, "1": 1})


def test_a_confirmed_alert_ends_the_wait(slack):
    project = slack.project
    in_doubt(slack)
    project.wait(hours=3)
    with outage(slack):
        project.run(exits=1)
    put(project, 3)
    project.wait(minutes=20)
    project.run()
    assert [LABEL in message for message in slack.messages()] == [False, True]


@pytest.mark.parametrize("settings", [{}, {"on_unknown": "resend"}])
def test_what_runs_out_of_attempts_in_an_outage_is_listed(slack, settings):
    configure(slack, max_attempts=1, **settings)
    put(slack.project, 2)
    with outage(slack) if settings else slack.refusing_connections():
        slack.project.run(exits=1)
    assert slack.project.problems() == [("dead", 2)]
    slack.project.wait(minutes=1)
    slack.project.run()
    assert (len(recaps(slack)), told(slack)) == (1, {"0": 1, "1": 1})


def test_on_unknown_resend_sends_the_alerts_themselves(slack):
    configure(slack, on_unknown="resend")
    in_doubt(slack)
    slack.project.run()
    assert (recaps(slack), told(slack)) == ([], {"0": 1, "1": 1})


@pytest.mark.parametrize("fault", [HANG_UP, Reply("channel_is_archived", 410), Reply(status=429)])
def test_a_recap_that_fails_is_sent_again(slack, fault):
    in_doubt(slack)
    slack.site.script = [fault]
    slack.project.run(exits=1)
    slack.project.wait(hours=7)
    slack.project.run()
    assert (len(recaps(slack)), told(slack)) == (1, {"0": 1, "1": 1})


def test_a_kill_during_an_alert_and_during_its_recap_loses_nothing(slack):
    project = slack.project
    in_doubt(slack)
    put(project, 3)
    project.rows("UPDATE actions SET rank = 8")  # so the new alert goes first
    kill(*held_at(slack.site, project, Reply(status=503)))
    project.rows("UPDATE actions SET lease_expires_at = NULL, lease_token = NULL")  # a real process has the real clock
    kill(*held_at(slack.site, project, Reply(status=503)))
    assert project.column("SELECT count(*) FROM action_attempts WHERE outcome IS NULL AND is_recap") == [1]
    project.wait(minutes=2)
    project.run()
    assert (len(recaps(slack)), told(slack)) == (1, {"0": 1, "1": 1, "2": 1})


def test_a_second_worker_sends_no_second_recap_and_a_decision_meanwhile_stands(slack):
    project = slack.project
    in_doubt(slack, 3)
    slack.site.script = [gate := Gate(slack.answer)]
    process = project.fork(*RUN)
    gate.wait_until_reached()
    project.wait(minutes=-1)
    project.sync(exits=1)
    project.vedette("resolve", project.column("SELECT dedupe_key FROM actions ORDER BY id")[1], "--drop")
    gate.opened.set()
    process.communicate()
    assert len(recaps(slack)) == 1
    assert project.column("SELECT state FROM actions ORDER BY id") == ["done", "dropped", "done"]


def test_what_was_resolved_or_forgotten_is_not_listed(slack):
    project = slack.project
    configure(slack, rate={"messages": 4, "per": "1s"})
    in_doubt(slack, 6)  # three alerts, and a summary of three
    project.vedette("resolve", project.column("SELECT dedupe_key FROM actions ORDER BY id")[0], "--sent")
    for forgotten in ("1", "4"):
        project.vedette("forget", forgotten, "--yes")
    project.run()
    assert told(slack) == {"2": 1, "3": 1, "5": 1}


def test_retention_keeps_what_is_still_to_be_listed(slack):
    slack.project.configure(retention={"messages": "1d", "versions": "1d"})
    in_doubt(slack)
    slack.project.wait(days=3)
    with outage(slack):
        slack.project.run(exits=1)
    slack.project.wait(days=1)
    slack.project.run()
    assert told(slack) == {"0": 1, "1": 1}


def test_briefings_and_notices_in_doubt_are_listed_too(slack):
    project = slack.project
    project.configure(
        watches={"news": {"source": "things", "existing": "judge"}},
        briefings={"morning": {"cron": "0 8 1 1 *", "notify": "chat"}},
        operator="chat",
    )
    put(project, 2)
    project.run()
    with outage(slack):
        project.vedette("brief", "morning", exits=None)
        project.vedette("pause", "news", "--reason", "Holidays")
        project.run(exits=1)
    project.wait(minutes=1)
    project.run()
    (recap,) = recaps(slack)
    assert all(words in recap for words in ("Briefing morning", "item0x", "item1x", "Stopped: watch news", "Holidays"))


def test_a_workflow_s_message_stays_unknown(slack):
    project = slack.project
    project.configure(
        watches={"news": {"source": "things", "existing": "judge", "run": "tell"}},
        workflows={"tell": {"steps": [{"name": "say", "type": "notify", "to": "chat", "text": "Hello"}]}},
    )
    in_doubt(slack, 1)
    project.sync(exits=1)
    assert (slack.messages(), project.column("SELECT state FROM actions WHERE kind = 'message'")) == ([], ["unknown"])


def test_what_an_earlier_release_left_to_a_person_is_not_listed(slack):
    project = slack.project
    in_doubt(slack, 1)
    project.rows("UPDATE actions SET due_at = NULL")  # as format v0001 stores an unknown send
    put(project, 2)
    with outage(slack):
        project.sync(exits=1)
    project.sync(exits=1)
    assert (told(slack), project.problems()) == ({"1": 1}, [("unknown", 1)])


def test_a_recipient_who_has_the_recap_does_not_get_it_again(sqlite_project, smtp_server):
    project, to = sqlite_project, ["ready@example.com", "busy@example.com", "gone@example.com"]
    project.watch(existing="judge", notify=["mail"])
    project.configure(destinations={"mail": smtp_server.destination(to=to)})
    put(project, 1)
    for faults, exits in (
        ({"receipt": smtp.HANG_UP}, 1),
        ({to[1]: "450 Later", to[2]: "550 No"}, 1),
        ({to[2]: "550 No"}, 0),
    ):
        smtp_server.faults = faults
        project.sync(exits=exits)
    assert [each.rcpt_tos for each in smtp_server.envelopes] == [to, to[:1], to[1:2]]
