"""One member's load, cost or failure is no other's, and none of it is the config's."""

from tests.members.conftest import step
from tests.support.managing import Manager
from tests.support.server import Reply
from vedette.config.load import load_config
from vedette.core.domain import Role
from vedette.engine.startup import open_project
from vedette.health.problems import find_problems
from vedette.operations.retry import retry
from vedette.users.views import view_of


def problems_of(project, name):
    with open_project(load_config(project.path), project.now) as opened:
        return find_problems(view_of(opened, Role.MEMBER, name))


def chat(member):
    """What reaches people, and so gets notices."""
    member.put("destinations", "chat", type="slack", url=member.receiver.url(f"/{member.name}"))
    member.receiver.routes[f"/{member.name}"] = "ok"
    return {"notify": ["chat"]}


def test_a_member_with_many_watches_starves_nobody(project, ann, bob, site, receiver):
    project.configure(hosts={"*": {"concurrency": 1}})
    site.routes["/list"] = [{"id": 0}]
    for each, count in ((ann, 6), (bob, 1)):
        for number in range(count):
            each.watch(None, f"w{number}", {"type": "rest", "url": site.url(f"/list?{each.name}{number}")})
    project.run()
    assert [request.path for request in site.requests].index("/list?bob0") <= 1

    site.routes["/list"] = [{"id": number} for number in range(4)]
    project.sync()

    assert (len(ann.heard), len(bob.heard)) == (18, 3)
    judged = project.column("SELECT turn FROM actions ORDER BY id")
    sent = project.column("SELECT turn FROM action_attempts t JOIN actions a ON a.id = action_id ORDER BY t.id")
    assert judged[:6].count("bob") == 3
    assert "bob" in sent[:2]


def test_each_member_has_a_daily_limit_that_a_new_watch_does_not_renew(project, ann, bob, shop, model):
    project.configure(model=model.config(), members={"allow_private": True, "usd_per_day": 0.003})
    ann.watch(shop.url, condition="Ann's question.")
    project.run()
    for price in (11, 12):  # each answer costs $0.002
        shop.price(price)
        project.sync()
    ann.remove("watches", "news")
    ann.watch(shop.url, condition="Another question.")
    bob.watch(shop.url, condition="Bob's question.")
    project.run()
    shop.price(13)
    project.sync()

    assert project.rows("SELECT watch, calls FROM spending ORDER BY 1") == [("ann/", 2), ("bob/", 1)]
    [problem] = problems_of(project, "ann")
    assert problem.message.startswith(
        "The daily limit of ann is used up for today ($0.004 of $0.003). 1 change of news"
    )
    assert problems_of(project, "bob") == []

    project.wait(days=1)
    project.run()
    assert len(model.requests) == 4


def test_the_projects_budget_is_the_operators_problem_and_its_figures_are_not_told(project, ann, shop, model):
    project.configure(model=model.config(), budget={"calls_per_day": 0})
    ann.watch(shop.url, condition="Anything.")
    project.run()
    shop.price(11)
    project.sync(exits=1)

    assert project.problems() == [("overall budget", 1)]
    [problem] = problems_of(project, "ann")
    assert problem.message.startswith("This server's budget for models is used up for today. 1 change")


def test_members_hear_of_their_own_broken_watches_and_the_operator_does_not(project, ann, bob, shop, receiver):
    project.configure(destinations={"ops": {"type": "webhook", "url": receiver.url("/ops")}}, operator="ops")
    ann.watch(shop.url, **chat(ann))
    bob.watch(shop.site.url("/other"), stop={"at": "2001-01-01"}, **chat(bob))
    project.run()
    page, shop.site.routes["/shop"] = shop.site.routes["/shop"], Reply(status=410)
    for _ in range(2):
        project.sync()
    shop.site.routes["/shop"] = page
    project.sync()

    broken, recovered = (str(each) for each in ann.heard)
    assert "source news" in broken
    assert "410" in broken
    assert "Recovered" in recovered
    assert not any(word in broken + recovered for word in ("web/", "ann/", "`vedette"))
    assert {request.path for request in receiver.requests} == {"/ann"}
    assert project.rows("SELECT watch, cause FROM stops") == [("bob/news", "at")]


def test_an_entry_that_no_longer_validates_stops_only_itself(project, ann, bob, shop, model):
    project.configure(model=model.config())
    ann.watch(shop.url, condition="Anything.", extract={"price": "number"}, **chat(ann))
    bob.watch(shop.url)
    project.run()
    project.configure(model=None)
    shop.price(11)
    project.sync()

    assert bob.diffs == [step(10, 11)]
    assert [(each.name, each.kind) for each in problems_of(project, "ann")] == [("news", "invalid")]
    assert "cannot be used" in str(ann.heard[0])

    ann.watch(shop.url, notify=["chat"])
    project.sync()
    assert "$11" in str(ann.heard[1:])


def test_a_secret_whose_key_is_lost_is_entered_again_and_no_alert_is_lost(project, ann, shop):
    ann.watch(shop.url)
    project.run()
    (project.folder / ".vedette" / "members.key").unlink()
    shop.price(11)
    project.sync()
    assert [(each.name, each.kind) for each in problems_of(project, "ann")] == [("hook", "invalid")]

    ann.watch(shop.url)
    project.run()
    assert ann.diffs == [step(10, 11)]


def test_briefings_tell_only_their_owners_matches(project, ann, bob, shop, receiver):
    daily = {"cron": "0 8 * * *", "notify": ["hook"]}
    project.configure(
        destinations={"hook": {"type": "webhook", "url": receiver.url("/team")}}, briefings={"daily": daily}
    )
    project.set_time("2027-01-04T09:00:00Z")
    ann.watch(shop.url)
    project.run()
    shop.price(11)
    bob.watch(shop.url, "prices")
    bob.put("briefings", "daily", **daily)
    project.run()
    shop.price(12)
    project.sync()
    project.wait(hours=23, minutes=30)
    project.run()

    [team] = [request.json for request in receiver.requests if request.path == "/team"]
    edition = bob.heard[-1]
    assert (team["items"], len(ann.heard)) == ([], 2)
    assert (edition["briefing"], edition["title"], edition["counts"]["total"]["now"]) == ("daily", "Briefing daily", 1)
    assert [(item["id"], item["watch"], item["source"]) for item in edition["items"]] == [(1, "prices", "prices")]
    assert "web/" not in str(edition)


def test_one_member_s_retries_keep_no_other_from_hearing_of_a_failure(project, ann, bob, shop):
    ann.watch(shop.url, **chat(ann))
    bob.watch(shop.url)
    project.run()
    shop.site.routes["/shop"] = Reply(status=500)
    project.wait(minutes=16)
    for _ in range(4):
        project.run(exits=None)
        Manager(project, "bob", Role.MEMBER).call(retry, "news")

    assert ["500" in str(each) for each in ann.heard] == [True]
