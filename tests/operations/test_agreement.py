"""`status`, the inbox, `/metrics` and the marts tell one story, which the servers at the other end confirm."""

from collections import Counter

import pytest

from tests.support.hooks import PUSHED, listening
from tests.support.inbox import visiting
from tests.support.metrics import Scrape
from tests.support.model_server import PATH, completion, error
from tests.support.server import Reply

PRICE = 0.02  # of an answer from the model server
PUSHES = [
    ("a", "spam"),
    ("b", "calm"),
    ("c", "odd"),  # the model's answer is paid for and unusable
    ("d", "OUTAGE in the east"),
    ("d", "OUTAGE in the east, still"),  # `alert: once` holds it back
    ("e", "OUTAGE in the west"),  # the pager refuses it until a person retries
    ("f", "OUTAGE in the north"),  # the pager always refuses it
]


def test_every_report_agrees_with_the_receiver_and_the_model_server(sqlite_project, model, receiver, site):
    project, answers, replies, refused = sqlite_project, [], [], {"e", "f"}

    def answer(request):
        kind = "limited" if not answers else "unusable" if b"Title: odd" in request.body else "verdict"
        answers.append(kind)
        return {"limited": error(429), "unusable": completion("junk"), "verdict": model.judge(request)}[kind]

    def receive(request):
        is_refused = request.path == "/pager" and request.json["object"]["id"] in refused
        status = 429 if not any(path == "/hook" for path, *_ in replies) and request.path == "/hook" else 200
        replies.append((request.path, request.json["object"]["id"], 404 if is_refused else status))
        return Reply(status=replies[-1][2])

    model.routes[PATH] = answer
    receiver.routes = {"/hook": receive, "/pager": receive}
    watch = {"source": "things", "condition": "It is down.", "where": 'item.title != "spam"', "alert": "once"}
    project.set_time("2027-03-31T09:00:00+00:00")
    project.configure(
        model=model.config(concurrency=1, max_attempts=1, price={"input": 10, "output": 100}),
        sources={"things": PUSHED, "gone": {"type": "feed", "urls": [site.url("/feed")]}},
        watches={"news": watch | {"notify": ["hook", "pager"]}},
        destinations={name: {"type": "webhook", "url": receiver.url(f"/{name}")} for name in ("hook", "pager")},
    )
    with listening(project) as endpoint:
        taken = [endpoint.send({"id": id, "title": title}, id=title) for id, title in [*PUSHES, PUSHES[3]]]
    project.run(exits=1)
    refused.remove("e")
    project.vedette("retry", "pager", exits=None)
    project.wait(minutes=10)
    project.run(exits=1)

    calls, sends = Counter(answers), Counter(status for *_, status in replies)
    arrived = Counter(id for _, id, status in replies if status == 200)
    assert (calls, sends) == ({"limited": 1, "unusable": 1, "verdict": 5}, {200: 5, 404: 3, 429: 1})
    assert arrived == {"d": 2, "e": 2, "f": 1}
    paid = calls["unusable"] + calls["verdict"]
    cost = pytest.approx(paid * PRICE)
    funnel = [len(PUSHES), paid, calls["verdict"], len(arrived), list(arrived.values()).count(2)]

    status = project.json("status")
    news = status["watches"]["news"]
    assert (news["calls"], news["cost_usd"], news["unjudged"]) == (calls.total(), cost, calls["unusable"])
    judged = news["matched"] + news["unmatched"] + news["repeated"]
    assert [news["changes"], news["changes"] - news["filtered"], judged, news["matched"]] == funnel[:4]
    states = sum(map(Counter, status["destinations"].values()), Counter())
    assert states == {"done": sends[200], "dead": len(refused)}

    with visiting(project) as inbox:
        assert len(inbox.open("/").texts("article")) == len(arrived)
        assert sum(text.startswith("sent to") for text in inbox.texts(".facts span")) == sends[200]
        assert len(inbox.open("/operations").texts("#dead li")) == len(refused)
        assert inbox.open("/charts").texts(".funnel td:last-child") == list(map(str, funnel))
        assert inbox.texts("#cost figcaption p") == [f"${paid * PRICE:g} for {paid} billed calls."]
        seen = Scrape(inbox.get("/metrics").text)
    assert (seen("model_calls_total"), seen("model_cost_usd_total")) == (calls.total(), cost)
    assert seen("model_calls_failed_total") == calls.total() - calls["verdict"]
    assert (seen("sends_total"), seen("sends_total", outcome="sent")) == (sends.total(), sends[200])
    assert [seen("rate_limits_total", by=by) for by in ("model", "destination")] == [calls["limited"], sends[429]]
    assert seen("duplicates_suppressed_total", kind="event") == taken.count("repeat") == 1
    assert seen("duplicates_suppressed_total", kind="match") == news["repeated"] == 1
    assert seen("polls_failed_total", source="gone") == len(site.requests) > 0
    assert seen.tasks("rules") == (len(PUSHES), len(PUSHES), 0, 0)
    assert seen.tasks("judgments") == (calls.total(), calls["verdict"], calls.total() - calls["verdict"], 0)
    assert seen.tasks("actions") == (sends.total(), sends[200], sends.total() - sends[200], 0)

    def sums(mart, *columns):
        (row,) = project.json("sql", f"select {', '.join(f'sum({each})' for each in columns)} from {mart}", exits=0)
        return list(row.values())

    assert sums("funnel", "changes", "passed_rules", "judged", "matched", "delivered") == funnel
    assert sums("cost", "calls", "failed_calls", "cost_usd") == [calls.total(), seen("model_calls_failed_total"), cost]
    assert sums("polling", "polls", "failed_polls") == [seen("polls_started_total"), len(site.requests)]
    assert sums("deliveries", "delivered", "dead", "attempts") == [sends[200], len(refused), sends.total()]
