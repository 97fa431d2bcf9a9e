import pytest

from tests.support.server import Reply
from tests.support.workspace import TICKETS


@pytest.fixture
def told(site):
    """What the operator has been told has stopped."""
    site.routes["/ops"] = Reply()
    return lambda: [each for r in site.requests if r.path == "/ops" for each in r.json["stopped"]]


def start(project, site, receiver, source=TICKETS, **watch):
    project.watch(source, receiver, **watch)
    ops = {"ops": {"type": "webhook", "url": site.url("/ops")}}
    project.configure(operator="ops", destinations=project.config["destinations"] | ops)


def delivered(receiver):
    return [request.json["object"]["id"] for request in receiver.requests]


def tickets(count):
    return [[str(number), f"OUTAGE {number}"] for number in range(count)]


def test_a_watch_stops_after_its_matches_and_resumes_for_as_many_again(project, site, receiver, model, told):
    start(project, site, receiver, model=model, stop={"after_matches": 2})
    project.export()
    project.sync()
    project.export(*tickets(9))
    project.sync()
    project.sync()
    assert len(delivered(receiver)) == 2
    assert told() == [{"label": "watch news", "message": "It has matched 2 times, as `stop.after_matches` allows."}]
    status = project.json("status", exits=0)
    assert status["watches"]["news"]["stopped"]["cause"] == "after_matches"
    assert status["sources"]["things"]["polls"][0]["stop_reason"] == "Every watch of the source has stopped."
    assert "The watch has stopped" in project.vedette("explain", "8").output

    assert "7 changes waited" in project.vedette("resume", "news").output
    project.run()
    assert len(delivered(receiver)) == 4

    start(project, site, receiver, model=model, stop={"after_matches": 100})
    project.run()
    assert sorted(delivered(receiver)) == [row[0] for row in tickets(9)]
    assert len(model.requests) == 9


def test_a_watch_stops_at_its_date_in_the_users_zone(project, site, receiver, told):
    project.set_time("2027-03-30T14:00:00+00:00")
    project.configure(timezone="Asia/Tokyo")
    start(project, site, receiver, stop={"at": "2027-03-31"})
    project.export()
    project.sync()
    project.export(*tickets(1))
    project.sync()
    project.wait(hours=1)
    project.export(*tickets(2))
    project.sync()
    assert delivered(receiver) == ["0"]
    assert [each["message"] for each in told()] == ["Its date, 2027-03-31 00:00, has come."]

    project.vedette("resume", "news")
    project.run()
    assert delivered(receiver) == ["0", "1"]
    assert len(told()) == 1


def test_a_later_date_ends_the_stop(sqlite_project):
    project = sqlite_project
    project.export(*tickets(1))
    for year, polled in ((2001, 0), (2999, 1)):
        project.path.write_text(
            f"sources:\n  t: {{type: files, path: exports/*.csv, key: id, stop: {{at: {year}-01-01}}}}"
        )
        project.sync()
        assert project.count("poll_runs") == polled


def test_the_change_that_stops_a_watch_still_alerts(project, site, receiver, told):
    start(project, site, receiver, stop={"when": "item.title == 'closed'"})
    project.export()
    project.sync()
    project.export(["1", "open"], ["2", "closed"], ["3", "open"])
    project.sync()
    assert sorted(delivered(receiver)) == ["1", "2"]
    assert told()[0]["message"] == "`stop.when` holds for closed (2)."


def test_a_paused_watch_holds_its_changes_while_another_goes_on(project, site, receiver, told):
    start(project, site, receiver)
    project.configure(watches=project.config["watches"] | {"other": {"source": "things"}})
    project.export()
    project.sync()
    project.vedette("pause", "news", "--reason", "On holiday")
    assert "already" in project.vedette("pause", "news").output
    project.export(*tickets(2))
    project.sync()
    assert (delivered(receiver), len(project.alerts())) == ([], 2)
    assert told() == [{"label": "watch news", "message": "A person paused it: On holiday"}]

    assert project.json("resume", "news", "--skip-waiting", exits=0)["skipped"] == 2
    project.export(*tickets(3))
    project.sync()
    assert delivered(receiver) == ["2"]
    assert "resumed without the changes that waited" in project.vedette("explain", "0").output


def test_a_paused_source_survives_edits_force_and_retry_and_loses_nothing(project, receiver):
    project.watch(receiver=receiver)
    project.export()
    project.sync()
    project.vedette("pause", "things")
    project.export(*tickets(1))
    project.watch(TICKETS | {"every": "1m"}, receiver)
    project.vedette("retry")
    project.sync()
    assert delivered(receiver) == []
    project.vedette("resume", "things")
    project.run()
    assert delivered(receiver) == ["0"]
    assert "Did you mean `things`?" in project.vedette("pause", "thing", exits=2).output


def test_a_pause_during_a_poll_stands(project, site):
    def answer(_):
        project.fork("pause", "things").communicate()
        return Reply("<p>text</p>")

    site.routes["/a"] = answer
    project.watch({"type": "page", "urls": site.url("/a")})
    project.sync()
    assert project.rows("SELECT status, due_at FROM polls") == [("paused", None)]


@pytest.mark.parametrize(
    ("status", "settings", "tries", "said"),
    [
        (500, {"stop": {"after_failures": 4}}, 4, "It failed 4 times in a row"),
        (401, {"stop": {"after_auth_failures": 5}}, 5, "refused 5 times in a row"),
        (403, {"headers": {"Authorization": "Bearer abcdefgh"}, "stop": {"after_auth_failures": 2}}, 2, "refused 2"),
    ],
)
def test_an_address_that_keeps_failing_stops_alone(sqlite_project, site, receiver, told, status, settings, tries, said):
    project = sqlite_project
    site.routes |= {"/bad": Reply(status=status), "/good": Reply("<p>text</p>")}
    start(project, site, receiver, {"type": "page", "urls": [site.url("/bad"), site.url("/good")], **settings})
    for _ in range(tries + 2):
        output = project.sync(exits=1)
    paths = [request.path for request in site.requests]
    assert (paths.count("/bad"), paths.count("/good")) == (tries, tries + 2)
    assert "vedette resume things" in output
    assert [said in each["message"] for each in told()] == [True]

    site.routes["/bad"] = Reply("<p>mended</p>")
    project.vedette("resume", "things")
    project.run()
    assert project.count("objects") == 2


def test_a_site_that_turns_programs_away_for_a_while_is_not_given_up(sqlite_project, site):
    site.routes["/a"] = Reply(status=403)
    sqlite_project.watch({"type": "page", "urls": site.url("/a")})
    for _ in range(7):
        sqlite_project.sync(exits=1)
    assert len(site.requests) == 7
