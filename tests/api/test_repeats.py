"""A POST with an `Idempotency-Key` has its effect once."""

from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from tests.support.api import Client, calling, price_page, refusal, token_of
from tests.support.server import Gate, Reply, free_ports
from tests.support.workspace import eventually
from vedette.operations.idempotency import Attempt

KEY = {"Idempotency-Key": "1"}


def test_a_repeat_gets_the_first_answer_for_a_day_and_only_with_the_same_token(project, receiver):
    project.configure(members={"allow_private": True})
    with calling(project, token_of(project, "ana")) as ana, ana.with_token(token_of(project, "ben")) as ben:
        for each in (ana, ben):
            each.make("/destinations", name="hook", url=receiver.url("/hook"))
        first, second = (ana.post("/destinations/hook/test", headers=KEY) for _ in range(2))
        assert (first.json()["ok"], second.text, second.headers["idempotent-replayed"]) == (True, first.text, "true")
        assert len(receiver.posted) == 1
        assert "different request" in refusal(ana.post("/feed", headers=KEY), 422)
        ben.ok("POST", "/destinations/hook/test", headers=KEY)
        project.wait(hours=25)
        ana.ok("POST", "/destinations/hook/test", headers=KEY)
        assert (len(receiver.posted), project.count("idempotency_keys")) == (3, 1)


def test_two_requests_at_once_do_the_work_once(project, receiver, monkeypatch):
    project.watch(receiver=receiver)
    receiver.routes["/hook"] = gate = Gate(Reply())
    begin, turns = Attempt.begin, []
    monkeypatch.setattr(Attempt, "begin", lambda own: turns.append(has_turn := begin(own)) or has_turn)
    with calling(project) as api, ThreadPoolExecutor() as pool:
        answers = [pool.submit(api.post, "/destinations/hook/test", headers=KEY) for _ in range(2)]
        gate.wait_until_reached()
        eventually(lambda: False in turns)
        gate.opened.set()
        assert [each.result().json()["ok"] for each in answers] == [True, True]
    assert len(receiver.posted) == 1


def test_a_refused_request_can_be_mended_under_its_key(sqlite_project, shop):
    sqlite_project.configure()
    with calling(sqlite_project) as api:
        refusal(api.post("/watches", json={"url": shop.url("/gone")}, headers=KEY), 422)
        made = api.ok("POST", "/watches", 201, json={"url": shop.url("/kettle"), "every": "1h"}, headers=KEY)
        assert api.ok("POST", "/watches", 201, json={"every": "1h", "url": shop.url("/kettle")}, headers=KEY) == made


def test_after_a_kill_a_watch_is_not_made_again_and_a_message_not_sent_again(sqlite_project, shop, receiver):
    project, [port] = sqlite_project, free_ports(1)
    project.watch(receiver=receiver)
    page = Reply(price_page(80), status=203)  # only a 200 is reused, so the baseline has a request of its own
    baseline = Gate(page)  # which is taken after the watch is saved
    shop.routes["/kettle"] = lambda request: baseline(request) if "kettle" in project.path.read_text() else page
    receiver.routes["/hook"] = sending = Gate(Reply())
    requests = [
        {"url": "/destinations/hook/test", "headers": {"Idempotency-Key": "2"}},
        {"url": "/watches", "json": {"url": shop.url("/kettle")}, "headers": KEY},
    ]
    with project.spawn("inbox", "--port", str(port)) as server, ThreadPoolExecutor() as pool:
        try:
            assert "The inbox is at" in server.stdout.readline()
            doomed, lost = Client(f"http://127.0.0.1:{port}"), []
            for request, gate in zip(requests, (sending, baseline), strict=True):
                lost.append(pool.submit(doomed.post, **request))
                gate.wait_until_reached()
        finally:
            server.kill()
        assert all(isinstance(each.exception(), httpx.TransportError) for each in lost)
    sending.opened.set()
    baseline.opened.set()
    project.wait(minutes=2)
    with calling(project) as api:
        assert len(api.read("/watches")["items"]) == 2
        assert "may have sent" in refusal(api.post(**requests[0]), 409)
        assert api.post(**requests[1]).status_code == 201
        assert (len(api.read("/watches")["items"]), len(receiver.posted)) == (2, 1)


def test_a_repeat_gives_no_text_that_was_forgotten_since(sqlite_project):
    project = sqlite_project
    project.watch(existing="judge")
    project.export(["1", "Private"])
    project.run()
    with calling(project) as api:
        assert "Private" in str(api.ok("POST", "/preview", json={"url": "things"}, headers=KEY))
        project.export(["2", "Other"])
        project.vedette("forget", "1", "--yes")
        assert "Private" not in str(api.ok("POST", "/preview", json={"url": "things"}, headers=KEY))


@pytest.mark.parametrize("role", ["admin", "member"])
def test_no_secret_of_a_request_or_its_answer_is_stored(sqlite_project, receiver, role):
    project = sqlite_project
    project.configure(members={"allow_private": True})
    with calling(project, token := token_of(project, "ana", role)) as api:
        hook = {"url": receiver.url("/hook"), "token": "planted-secret"}
        assert "planted" not in str(api.ok("POST", "/destinations", 201, json=hook, headers={"Idempotency-Key": "2"}))
        address = api.ok("POST", "/feed", 201, headers=KEY)
        assert api.ok("POST", "/feed", 201, headers=KEY) == address
    stored = str(project.tables())
    assert not [each for each in ("planted-secret", token, address["url"].partition("=")[2]) if each in stored]
