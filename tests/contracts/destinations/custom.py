from tests.contracts.destinations.world import HttpWorld

PLUGIN = """
import httpx

from vedette.net import http
from vedette.plugins import NotSent, Refused, message_of


class Pager:
    def __init__(self, url, token):
        self.url = f"{url}?token={token}"

    def probe(self):
        http.client().get(self.url)

    def send(self, payload):
        message = message_of(payload)
        parts = [message.subject, message.reason, message.url, message.excerpt, message.diff, message.criteria]
        parts += [point.text for point in message.points]
        try:
            reply = http.client().post(self.url, json=parts)
        except httpx.ConnectError:
            raise NotSent(f"No connection to {self.url}.")
        if reply.status_code == 429:
            raise NotSent("Too many requests.", int(reply.headers["Retry-After"]))
        if reply.is_client_error:
            raise Refused(f"{self.url} does not want it.")
"""


class World(HttpWorld):
    paths = ("/page",)
    secrets = ("pager-token-1234",)

    @property
    def config(self):
        self.project.write("pager.py", PLUGIN)
        return {"type": "pager:Pager", "settings": {"url": self.site.url("/page"), "token": self.secrets[0]}}

    def answer(self, request):
        if request.method == "POST":
            self.kept.append(request.json)
        return "thanks"

    def assert_harmless(self):
        assert all(len(request.body) < 100_000 for request in self.site.requests)
