"""A program makes a watch and follows it, as the local owner and as a member."""

import pytest

from tests.questions.test_ask import says
from tests.support.api import calling, price_page, refusal, token_of
from tests.support.workspace import eventually


@pytest.fixture(params=["owner", "member"])
def api(request, project, model):
    project.configure(model=model.config(), members={"allow_private": True})
    with calling(project, token_of(project, "ana") if request.param == "member" else None) as client:
        yield client


def change(project, shop, *page):
    shop.routes["/kettle"] = price_page(*page)
    project.wait(hours=2)
    project.run()


def test_from_a_preview_to_an_alert_its_story_and_the_end_of_the_watch(project, api, shop, receiver):
    url = shop.url("/kettle")
    assert "$80" in api.ok("POST", "/preview", json={"url": url})["samples"][0]["text"]
    assert api.read("/watches") == {"items": [], "next": None}
    start = api.read("/alerts")["next"]

    made = api.make("/watches", url=url, every="1h", notify=receiver.url("/hook"), condition="Something is broken.")
    watch = f"/watches/{made['id']}"
    assert "`vedette up`" in made["notes"][-1]
    assert [each["id"] for each in api.read("/watches")["items"]] == [made["id"]]
    change(project, shop, 70)
    between = project.now().isoformat()
    change(project, shop, 65, "<p>OUTAGE</p>")

    page = api.read("/alerts", after=start)
    [alert] = page["items"]
    assert (alert["watch"], alert["version"], alert["deliveries"][0]["state"]) == (made["id"], 3, "done")
    assert "+ It costs $65." in alert["text"]
    assert alert["criteria"] == {"rule": made["where"], "condition": made["condition"]}
    assert len(receiver.posted) == 1
    assert api.read("/alerts", after=page["next"]) == {"items": [], "next": page["next"], "has_more": False}
    assert api.read("/alerts", after="now")["next"] == page["next"]

    item = f"/items/{alert['item']}"
    assert [each["id"] for each in api.read(f"{watch}/items", q="kett")["items"]] == [alert["item"]]
    outcomes = [each["outcomes"][0]["status"] for each in api.read(item)["versions"]]
    assert outcomes == ["not evaluated", "unmatched", "matched"]
    assert "$70" in api.read(f"{item}/text", at=between)["item"]["body"]
    assert "- It costs $80." in api.read(f"{item}/diff", against="v1")["diff"]
    for since, before, versions in [("30d", "$80", 2), (between, "$70", 1)]:
        [net] = api.read(f"{watch}/changes", since=since)["items"]
        assert (net["change"], net["versions"]) == ("updated", versions)
        assert f"- It costs {before}.\n+ It costs $65." in net["text"]

    assert api.ok("POST", "/feedback", json={"alert": alert["id"], "mark": "wrong"})["version"] == 3
    missed = {"item": alert["item"], "watch": made["id"], "mark": "missed"}
    assert api.ok("POST", "/feedback", json=missed | {"version": 2})["version"] == 2
    assert "does not fit" in refusal(api.post("/feedback", json=missed | {"version": 3}), 409)
    assert project.rows("SELECT version, mark FROM feedback ORDER BY id") == [(3, "wrong"), (2, "missed")]

    health = api.read("/health")
    assert (health["ok"], health["is_running"], health["watches"][made["id"]]["matched"]) == (True, False, 1)
    assert api.ok("PATCH", watch, json={"paused": True})["status"] == "paused"
    change(project, shop, 60, "<p>Another OUTAGE</p>")
    assert api.read("/alerts", after=page["next"])["items"] == []
    api.ok("DELETE", watch, 204)
    refusal(api.get(watch), 404)


def test_feedback_makes_an_alert_of_a_doubt_and_the_cursor_gives_it(project, api, shop):
    name = api.make("/watches", url=shop.url("/kettle"), condition="Something is broken.")["id"]
    change(project, shop, 70)
    change(project, shop, 65, "<p>OUTAGE</p>")
    project.rows("UPDATE evaluations SET status = 'unsure', should_notify = NULL WHERE status = 'unmatched'")
    cursor, [doubt] = api.read("/alerts")["next"], api.read("/unsure")["items"]
    label = {"mark": "match", "watch": name, "item": doubt["item"], "version": doubt["version"]}
    assert api.ok("POST", "/feedback", json=label)["is_now_an_alert"]
    assert [each["version"] for each in api.read("/alerts", after=cursor)["items"]] == [2]
    assert api.read("/unsure")["items"] == []


def test_a_trial_is_estimated_and_then_compares_two_conditions(project, api, shop, model):
    name = api.make("/watches", url=shop.url("/kettle"), condition="Something is broken.")["id"]
    change(project, shop, 65, "<p>OUTAGE</p>")
    asked, wanted = len(model.requests), {"condition": "The price falls."}
    assert api.ok("POST", f"/watches/{name}/trials/estimate", json=wanted)["calls"] == 3  # of four, one is known
    assert len(model.requests) == asked
    path = f"/trials/{api.ok('POST', f'/watches/{name}/trials', 202, json=wanted)['id']}"
    eventually(lambda: api.read(path)["state"] == "finished")
    conditions = [(each["condition"], each["matches"]) for each in api.read(path)["candidates"]]
    assert conditions == [("Something is broken.", 1), ("The price falls.", 1)]
    assert (len(model.requests), len(api.read("/alerts")["items"])) == (asked + 3, 1)


def test_an_answer_cites_an_item_that_can_be_read(api, shop, model):
    name = api.make("/watches", url=shop.url("/kettle"))["id"]
    source = api.read(f"/watches/{name}")["sources"][0]
    says(model, "It is a kettle [1].", f"SELECT id, title FROM mirror.{source}")
    reply = api.ok("POST", "/ask", json={"question": "What is it?"})
    assert (reply["outcome"], reply["answer"]) == ("answered", "It is a kettle [1].")
    assert [each["item"] for each in reply["citations"]] == [api.read(f"/watches/{name}/items")["items"][0]["id"]]


@pytest.mark.parametrize("kind", ["watches", "destinations", "briefings"])
def test_a_stale_edit_is_refused(sqlite_project, shop, kind):
    sqlite_project.configure()
    body = {"cron": "0 8 * * 1"} if kind == "briefings" else {"url": shop.url("/kettle")}
    with calling(sqlite_project) as api:
        made = api.post(f"/{kind}", json=body)
        path, stale = api.url + made.headers["location"], {"If-Match": made.headers["etag"]}
        assert api.ok("PATCH", path, json={"title": "First"}, headers=stale)["title"] == "First"
        refusal(api.patch(path, json={"title": "Second"}, headers=stale), 412)
        refusal(api.patch(path, json={"title": "Second", "revision": made.json()["revision"]}), 409)
        refusal(api.delete(path, headers=stale), 412)
        assert [each["title"] for each in api.read(f"/{kind}")["items"]] == ["First"]
        api.ok("DELETE", path, 204, headers={"If-Match": api.get(path).headers["etag"]})
        assert api.read(f"/{kind}")["items"] == []


def test_a_record_without_a_body_is_told_by_its_fields(sqlite_project):
    sqlite_project.watch()
    sqlite_project.export(["1", "Mug", "5"], columns=("id", "title", "price"))
    sqlite_project.run()
    sqlite_project.export(["1", "Mug", "5"], ["2", "Kettle", "80"], columns=("id", "title", "price"))
    sqlite_project.sync()
    with calling(sqlite_project) as api:
        [alert], [net] = api.read("/alerts")["items"], api.read("/watches/news/changes", since="1d")["items"]
    assert (net["change"], net["text"], "price: 80" in alert["text"]) == ("created", alert["text"], True)


def test_a_list_comes_in_pages(sqlite_project):
    sqlite_project.watch()
    sqlite_project.configure(watches={name: {"source": "things"} for name in "abc"})
    with calling(sqlite_project) as api:
        first = api.read("/watches", limit=2)
        last = api.read("/watches", limit=2, after=first["next"])
    assert ([each["id"] for each in first["items"] + last["items"]], last["next"]) == (["a", "b", "c"], None)


def test_only_one_who_may_act_decides_an_approval_and_only_once(sqlite_project, receiver):
    project = sqlite_project
    project.watch(existing="judge", run="flow")
    steps = [{"name": "check", "type": "approval", "value": "A draft"}]
    project.configure(workflows={"flow": {"steps": steps}})
    project.export(["1", "News"])
    project.run()
    with calling(project, token_of(project, "root", "admin")) as api:
        [waiting] = api.read("/approvals")["items"]
        path, yes = f"/approvals/{waiting['id']}", {"decision": "approved", "value": "A better draft"}
        with api.with_token(token_of(project, "vic", "viewer")) as viewer:
            refusal(viewer.post(path, json=yes), 403)
        with api.with_token(token_of(project, "ana")) as member:
            assert member.read("/approvals")["items"] == []
            refusal(member.post(path, json=yes), 403)
        decided = api.ok("POST", path, json=yes)
        assert (decided["decided_by"], decided["edited_value"]) == ("root", "A better draft")
        assert "that stands" in refusal(api.post(path, json={"decision": "rejected"}), 409)
        refusal(api.post("/approvals/0123abcd", json=yes), 404)
