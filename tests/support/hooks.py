"""The webhook server on a workspace's clock, and simulated senders."""

import base64
import hmac
import json
import time
import uuid
from contextlib import contextmanager

import httpx

from vedette.config.load import load_config
from vedette.web.webhooks.server import HookServer

SECRET = "whsec_" + base64.b64encode(b"0123456789abcdef01234567").decode()
PUSHED = {"type": "webhook", "webhook": {"scheme": "token", "secret": SECRET}}
client = httpx.Client(trust_env=False, timeout=60)


def pushed(scheme="token", secret=SECRET, **settings):
    return {"type": "webhook", "webhook": {"scheme": scheme, "secret": secret}, **settings}


def signed(scheme, body, at, secret=SECRET, id=None):
    """The headers that the sender would add."""

    def mac(prefix, key=None):
        return hmac.new(key or secret.encode(), prefix.encode() + body, "sha256")

    match scheme:
        case "github":
            return {"X-Hub-Signature-256": f"sha256={mac('').hexdigest()}", "X-GitHub-Delivery": uuid.uuid4().hex}
        case "notion":
            return {"X-Notion-Signature": f"sha256={mac('').hexdigest()}"}
        case "stripe":
            return {"Stripe-Signature": f"t={at},v1={mac(f'{at}.').hexdigest()}"}
        case "slack":
            return {"X-Slack-Request-Timestamp": str(at), "X-Slack-Signature": f"v0={mac(f'v0:{at}:').hexdigest()}"}
        case "standard":
            id = id or uuid.uuid4().hex
            signature = base64.b64encode(mac(f"{id}.{at}.", base64.b64decode(secret[6:])).digest()).decode()
            return {"webhook-id": id, "webhook-timestamp": str(at), "webhook-signature": f"v1,{signature}"}
    return {"Authorization": f"Bearer {secret}"} | ({"Idempotency-Key": id} if id else {})


def post(url, payload, scheme="token", at=None, **signing):
    body = payload if isinstance(payload, bytes) else json.dumps(payload).encode()
    return client.post(url, content=body, headers=signed(scheme, body, int(at or time.time()), **signing))


class Endpoint:
    """That of the source `things`."""

    def __init__(self, project, server):
        self.project, self.server = project, server

    @property
    def url(self):
        return self.server.url("things")

    def post(self, payload, age=0, **signing):
        source = self.project.config["sources"]["things"]
        scheme = source["webhook"].get("scheme", source["type"])
        return post(self.url, payload, scheme, self.project.now().timestamp() - age, **signing)

    def send(self, payload, **signing):
        reply = self.post(payload, **signing)
        assert reply.status_code == 200, reply.text
        return reply.json()["status"]

    def follow(self):
        """As `up` does after an edit."""
        self.project.apply()
        self.server.follow(load_config(self.project.path))


@contextmanager
def listening(project, port=0):
    project.apply()
    with HookServer(load_config(project.path), port=port, clock=project.now) as server:
        yield Endpoint(project, server)
