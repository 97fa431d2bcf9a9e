"""The webhook endpoint: signatures, handshakes, repeats, limits and edits."""

import json
import socket
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlencode, urlsplit

import httpx
import pytest

from tests.support.hooks import PUSHED, SECRET, client, listening, post, pushed, signed
from tests.support.server import free_ports
from tests.support.workspace import TICKETS

OTHER_SECRET = "whsec_b3RoZXIgc2VjcmV0"
AT = "1700000000"
# Worked out apart from this code and its simulated senders, for the body {"a":1}.
BODY_ONLY = "sha256=179bf20a8b9040a32368814a68b0dc270823b5968498e0a73796c4202708ed8d"
STRIPE = "v1=38877139021993b830af32feea6e18a8da83eb2f6e49ee50bd9e4cf4ca4d3789"
SLACK = "v0=878ae12d85f2afeab6249e0c9c094f757604fec72424cebeaab0b1b0808f3634"
STANDARD = "v1a,AAAA v1,b2xk v1,WUgAXU8H0NQ1/7M+TtMwKma2b74a3/TCgekiM3YUdN8="
VECTORS = {
    "github": ("test-secret", {"X-Hub-Signature-256": BODY_ONLY}),
    "notion": ("test-secret", {"X-Notion-Signature": BODY_ONLY}),
    "stripe": ("whsec_test", {"Stripe-Signature": f"t={AT},v1=0123,{STRIPE},v0=4567"}),
    "slack": ("test-secret", {"X-Slack-Request-Timestamp": AT, "X-Slack-Signature": SLACK}),
    "standard": (SECRET, {"webhook-id": "msg_1", "webhook-timestamp": AT, "webhook-signature": STANDARD}),
}


def exchange(url, data):
    """Sends the bytes, then reads until the server hangs up."""
    with socket.create_connection(("127.0.0.1", urlsplit(url).port), timeout=60) as connection:
        connection.sendall(data)
        try:
            return connection.makefile("rb").read()
        except ConnectionResetError:
            return b""


@pytest.mark.parametrize("scheme", VECTORS)
def test_only_a_request_signed_with_one_of_the_secrets_is_stored(sqlite_project, scheme):
    project, (secret, headers) = sqlite_project, VECTORS[scheme]
    project.set_time("2023-11-14T22:13:20Z")
    project.watch(pushed(scheme, [OTHER_SECRET, secret]))
    with listening(project) as endpoint:

        def status(headers, body=b'{"a":1}'):
            return client.post(endpoint.url, content=body, headers=headers).status_code

        assert status(headers, b'{"a":2}') == status({}) == 401
        for name in headers:
            assert status(headers | {name: b"t=\xe9,v1 ="}) == status(headers | {name: ""}) == 401
        assert endpoint.post({"a": 1}, secret="whsec_d3Jvbmc=").status_code == 401
        assert project.count("events") == 0
        assert status(headers) == 200
        assert project.count("events") == 1


@pytest.mark.parametrize("scheme", ["stripe", "slack", "standard"])
def test_a_replay_is_refused_after_five_minutes(sqlite_project, scheme):
    sqlite_project.watch(pushed(scheme))
    with listening(sqlite_project) as endpoint:
        assert [endpoint.post({}, age=age).status_code for age in (310, -360, 240)] == [401, 401, 200]
        assert "check both clocks" in endpoint.post({}, age=310).text


@pytest.mark.parametrize("scheme", [*VECTORS, "token"])
def test_a_sender_repeats_a_webhook(sqlite_project, receiver, scheme):
    project = sqlite_project
    project.watch(pushed(scheme, records="thing", key="id"), receiver)
    event = {"id": "e1", "event_id": "e1", "thing": {"id": 1}}
    # Notion counts its attempts in the body. GitHub's repeat comes under a new, unsigned delivery id.
    again = event if scheme == "github" else event | {"attempt_number": 2}
    with listening(project) as endpoint:
        assert [endpoint.send(event, id="e1"), endpoint.send(again, id="e1")] == ["stored", "repeat"]
        project.run()
        project.wait(days=30)
        assert endpoint.send({"id": "e2", "event_id": "e2", "thing": {"id": 2}}, id="e2") == "stored"
        project.run()
        assert endpoint.send(again, id="e1") == "repeat"
    assert (project.count("events"), receiver.posted_ids) == (2, ["1", "2"])


def test_repeats_that_arrive_together_are_one_event(project):
    project.watch(PUSHED)
    with listening(project) as endpoint, ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(lambda _: endpoint.send({"id": 1}, id="same"), range(8)))
    assert (sorted(answers), project.count("events")) == (["repeat"] * 7 + ["stored"], 1)


def test_slack_and_github_get_their_handshakes_answered(sqlite_project):
    sqlite_project.configure(sources={"things": pushed("slack"), "code": pushed("github")})
    challenge = {"type": "url_verification", "challenge": "<b>3eZ"}
    with listening(sqlite_project) as endpoint:
        assert endpoint.post(challenge).json() == {"challenge": "<b>3eZ"}
        assert endpoint.post(challenge, secret=OTHER_SECRET).status_code == 401
        as_form = urlencode({"payload": json.dumps({"zen": "Be brief & kind.", "hook_id": 1})}).encode()
        assert post(endpoint.server.url("code"), as_form, "github").json() == {"status": "pong"}
    assert sqlite_project.count("events") == 0


def test_notions_token_is_kept_privately_and_trusted_only_from_the_config(sqlite_project, capsys):
    project, token = sqlite_project, "secret_fromNotion"
    project.watch(pushed("notion", None))
    kept = project.folder / ".vedette/notion-token-things"
    with listening(project) as endpoint:

        def greet(token):
            return client.post(endpoint.url, json={"verification_token": token}).status_code

        assert [greet(token), greet(token), greet("secret_later")] == [200, 200, 409]
        assert (kept.read_text(), kept.stat().st_mode & 0o777) == (f"{token}\n", 0o600)
        assert endpoint.post({"id": "1"}, secret=token).status_code == 401
        project.watch(pushed("notion", token))
        endpoint.follow()
        assert (greet("secret_later"), endpoint.send({"id": "1"}, secret=token)) == (401, "stored")
    said = capsys.readouterr().err
    assert str(kept) in said
    assert token not in said


def test_the_port_serves_nothing_else_and_a_refusal_is_logged_once(sqlite_project, capsys):
    sqlite_project.configure(sources={"things": PUSHED, "tickets": TICKETS})
    with listening(sqlite_project) as endpoint:
        root = endpoint.url.removesuffix("/hooks/things")
        assert root.startswith("http://127.0.0.1:")
        for path in ("/", "/graphql", "/hooks", "/hooks/tickets", "/hooks/none", "/hooks/things/more"):
            assert post(root + path, {"id": 1}).status_code == 404
        assert client.get(endpoint.url).status_code == 405
        assert [endpoint.post({}, secret="guess").status_code for _ in range(3)] == [401] * 3
        assert post(f"{endpoint.url}/", b'\xef\xbb\xbf{"id": 1}').status_code == 200
    assert capsys.readouterr().err.count("A webhook for things was refused") == 1


def test_a_request_past_a_limit_or_without_json_is_refused(sqlite_project):
    project = sqlite_project
    project.configure(sources={"things": PUSHED}, webhooks={"max_size": "2kB"})
    head = b"POST /hooks/things HTTP/1.1\r\nHost: here\r\n"
    with listening(project) as endpoint:
        for body in (b"", b"{", b"3", b"payload=", b'{"a": "\xe9"}', b"[" * 300 + b"]" * 300):
            assert endpoint.post(body).status_code == 400
        assert b"webhooks.max_size" in exchange(endpoint.url, head + b"Content-Length: 9000000000\r\n\r\n")
        endless = head + b"Transfer-Encoding: chunked\r\n\r\nfff\r\n" + b" " * 2001
        assert exchange(endpoint.url, endless).startswith(b"HTTP/1.1 413")
        zipped = signed("token", b"", 0) | {"Content-Encoding": "gzip"}
        assert client.post(endpoint.url, headers=zipped).status_code == 415

        project.configure(webhooks={"timeout": "0.3s"})
        endpoint.follow()
        assert exchange(endpoint.url, head + b"Content-Length: 9\r\n\r\n{").startswith(b"HTTP/1.1 408")
        assert exchange(endpoint.url, head) == b""
    assert project.count("events") == 0


def test_an_event_that_cannot_be_stored_is_not_acknowledged(sqlite_project):
    project = sqlite_project
    project.watch(PUSHED)
    with listening(project) as endpoint:
        project.rows("ALTER TABLE events RENAME TO away")
        refused = endpoint.post({"id": 1}, id="e1")
        assert refused.status_code == 503
        assert "vedette.db" not in refused.text
        project.rows("ALTER TABLE away RENAME TO events")
        assert endpoint.send({"id": 1}, id="e1") == "stored"


def test_the_server_follows_edits(sqlite_project, site, capsys):
    project, (first, second) = sqlite_project, free_ports(2)
    project.configure(sources={"things": TICKETS}, webhooks={"port": first})
    with listening(project, port=None) as endpoint:
        assert endpoint.url is None
        project.watch(PUSHED)
        endpoint.follow()
        assert (urlsplit(endpoint.url).port, endpoint.send({"id": 1})) == (first, "stored")

        project.watch(pushed(secret=[SECRET, OTHER_SECRET]))
        project.run()  # another process sees the edit first
        assert endpoint.send({"id": 2}) == endpoint.send({"id": 3}, secret=OTHER_SECRET) == "stored"

        project.configure(webhooks={"port": site.port})
        endpoint.follow()
        assert "Cannot listen for webhooks" in capsys.readouterr().err
        assert (urlsplit(endpoint.url).port, endpoint.send({"id": 4})) == (first, "stored")
        project.configure(webhooks={"port": second})
        endpoint.follow()
        url = endpoint.url
        assert (urlsplit(url).port, endpoint.send({"id": 5})) == (second, "stored")

        project.watch(TICKETS)
        endpoint.follow()
        with pytest.raises(httpx.ConnectError):
            post(url, {"id": 6})


def test_a_port_that_is_taken_is_taken_over_once_it_is_free(sqlite_project, site, capsys):
    sqlite_project.watch(PUSHED)
    with listening(sqlite_project, site.port) as endpoint:
        assert "--webhook-port" in capsys.readouterr().err
        site.stop()
        endpoint.follow()
        assert endpoint.send({"id": 1}) == "stored"


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ({"type": "webhook"}, "things.webhook: this key is required"),
        (TICKETS | {"webhook": {"secret": SECRET}}, "webhook.scheme: this key is required"),
        (pushed(secret=None), "webhook.secret: this key is required"),
        (pushed(secret=" "), "would let anyone in"),
        (pushed("standard", "not base64!"), "is base64"),
        (pushed(every="5m"), "nothing to poll"),
        (pushed(key="order-id"), "not a JMESPath"),
    ],
)
def test_a_mistake_in_the_config_names_its_remedy(sqlite_project, source, said):
    sqlite_project.watch(source)
    assert said in sqlite_project.vedette("check", exits=2).output
