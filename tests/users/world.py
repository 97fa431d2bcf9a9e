"""Two projects that live through the same days. Bob is a member of only one, where he came first to all that he shares
with Ann. Each person's own texts hold their mark."""

import json
from contextlib import contextmanager
from datetime import UTC, datetime

import sqlalchemy as sa

from tests.members.conftest import Member
from tests.support.feeds import entry, rss
from tests.support.model_server import PATH, completion
from tests.support.server import Reply
from tests.support.workspace import Workspace
from vedette.config.load import load_config
from vedette.core.domain import Role
from vedette.db.tables import actions, backfills, editions, evaluations, interventions, llm_calls
from vedette.engine.startup import open_project
from vedette.feedback.targets import Target
from vedette.operations.access import seen_by
from vedette.operations.audit_log import Actor
from vedette.operations.briefings import brief_now
from vedette.operations.compare import plan_trial, run_trial, start_trial
from vedette.operations.feedback import add_label
from vedette.operations.pause import pause

MARKS = {"ann": "annmark", "bob": "bobmark", "config": "configmark", "before": "beforemark"}


class World(Workspace):
    """Its clock stands still, so that times can be compared. That hides one sign of sharing: a newcomer's poll."""

    def __init__(self, folder, database, users, servers):
        folder.mkdir()
        super().__init__(folder, database)
        self.site, self.receiver, model = servers
        self.watch(receiver=self.receiver, model=model, condition="Is it configmark?", title="configmark")
        self.configure(members={"allow_private": True})
        self.export(["1", "First configmark"])
        self.members = {name: Member(self, name, self.receiver) for name in users}
        roles = dict.fromkeys(users, "member") | {"vera": "viewer", "root": "admin"}
        self.tokens = {
            name: self.json("token", "create", name, "--role", role)["token"] for name, role in roles.items()
        }

    def now(self):
        return datetime(2030, 5, 6, 9, tzinfo=UTC) + self._ahead

    @contextmanager
    def acting_as(self, user):
        with open_project(load_config(self.path), self.now) as project:
            actor = Actor(user, Role.MEMBER)
            yield seen_by(project, actor), actor

    def join(self, user):
        """`news`, `feed`, `hook` and `daily` are names that everybody uses."""
        if not (member := self.members.get(user)):
            return
        mark, site = MARKS[user], self.site
        for name in ("hook", f"{mark}_hook"):
            member.put("destinations", name, type="webhook", url=self.receiver.url(f"/{name}/{user}-secret-token"))
        member.watch(site.url("/page"), condition=f"Is it {mark}?", title=f"News of {mark}", notify=["hook"])
        member.watch(None, "feed", {"type": "feed", "urls": [site.url("/feed")]}, notify=[])
        member.watch(site.url(f"/{mark}"), f"{mark}_watch", condition=f"Only {mark}?", notify=[f"{mark}_hook"])
        member.watch(site.url(f"/{mark}-is-down"), f"{mark}_down", notify=[])
        if user == "bob":
            member.put("destinations", "bobs_alone", type="webhook", url=self.receiver.url("/bob-secret-token"))
            member.watch(site.url("/public"), "public", notify=[])
        for name in ("daily", f"{mark}_briefing"):
            member.put("briefings", name, cron="0 8 1 1 *", notify=["hook"])

    def use(self, user):
        """A label, a trial and an edition."""
        if user not in self.members:
            return
        mark = MARKS[user]
        with self.acting_as(user) as (view, actor):
            for watch in ("news", f"{mark}_watch"):
                alert = _first(view, evaluations, watch=watch, status="matched", backfill_id=0)
                add_label(view, actor, Target(watch, alert.object_id, alert.version), "right", f"Says {mark}")
                run_trial(view, start_trial(view, actor, plan_trial(view, watch, [f"Try {mark}"], [], 50)))
            brief_now(view, actor, f"{mark}_briefing")

    def things_of(self, user):
        """What a request can name. All of it is this member's alone."""
        mark = MARKS[user]
        watch = f"{mark}_watch"
        with self.acting_as(user) as (view, _):
            alert = _first(view, evaluations, watch=watch, status="matched", backfill_id=0)
            rows = {
                "row": alert,
                "call": _first(view, llm_calls, evaluation_id=alert.id),
                "trial": _first(view, backfills, watch=watch),
                "edition": _first(view, editions, briefing=f"{mark}_briefing"),
                "receipt": _first(view, interventions),
            }
            return {name: view.public("row", row.id) for name, row in rows.items()} | {
                "item": view.public("item", alert.object_id),
                "shared_item": view.public("item", _first(view, evaluations, watch="news").object_id),
                "alert": view.public("alert", alert.verdict_number),
                "send": _first(view, actions, destination=f"{mark}_hook").dedupe_key,
                "version": str(alert.version),
                "watch": watch,
                "destination": f"{mark}_hook",
                "briefing": f"{mark}_briefing",
                "public_address": self.site.url("/public"),
                "address": self.site.url(f"/{mark}"),
            }


def _first(view, table, **values):
    newest = table.select().filter_by(**values).order_by(table.c.id.desc())
    with view.database.read() as connection:
        written = newest.where(table.c.written_at.is_not(None) if table is editions else sa.true())
        return connection.execute(written).first()


def live(worlds, site, receiver, model):
    def answer(request):
        body = request.json
        if "statements" in json.dumps(body.get("response_format")):
            return completion(json.dumps({"statements": []}))
        usage = {"prompt_tokens": len(str(body["messages"])), "completion_tokens": 10}  # so that no two cost the same
        return model.judge(request) | {"usage": usage}

    def day(number, text, entries, *newcomers, own_text=None):
        site.routes["/page"] = site.routes["/public"] = page(text)
        site.routes["/feed"] = rss(*(entry(title, f"https://example.com/{title}", title) for title in entries))
        for user in ("ann", "bob"):
            site.routes[f"/{MARKS[user]}"] = page(f"{own_text or text} This is for {MARKS[user]}.")
        for world in worlds:
            world.wait(hours=1)
            world.export(["1", f"OUTAGE {'x' * number} configmark"])
            for user in newcomers:
                world.join(user)
            world.sync(exits=None)

    model.routes[PATH] = answer
    for user in ("ann", "bob"):
        site.routes[f"/{MARKS[user]}-is-down"] = Reply(status=500)
        receiver.routes[f"/{MARKS[user]}_hook/{user}-secret-token"] = Reply(f"No, {MARKS[user]}", 400)
    day(1, "It began with beforemark.", ["beforemark-a"], "bob")
    day(2, "An OUTAGE, says beforemark.", ["beforemark-a", "beforemark-b"])
    day(3, "All is calm.", ["beforemark-b", "third"])
    day(4, "All is still calm.", ["third", "fourth"], "ann")  # it changes just as she comes
    day(5, "An OUTAGE has begun.", ["fourth", "fifth"], own_text="Calm.")
    day(6, "It is over.", ["fifth", "sixth"], own_text="Quiet.")
    day(7, "It is over.", ["fifth", "sixth"], own_text="One more OUTAGE.")
    for world in worlds:
        world.rows("UPDATE evaluations SET status = 'unsure', should_notify = NULL WHERE status = 'unmatched'")
        world.use("bob")
        world.use("ann")
        if "bob" in world.members:
            with world.acting_as("bob") as (view, actor):
                pause(view, actor, "news", "bobmark is away")


def page(text):
    return f"<html><title>Status</title><body><main><p>{text}</p><p>Thank you for reading.</p></main></body></html>"
