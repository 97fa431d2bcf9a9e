from tests.contracts.sources.world import HttpWorld

PLUGIN = """
from vedette.net import http

from vedette.plugins import SourceBusy, SourceDenied


class Animals:
    def __init__(self, url):
        self.url = url

    def fetch(self, poll):
        reply = http.client().get(self.url)
        if reply.status_code == 429:
            raise SourceBusy("Too many requests.", int(reply.headers["Retry-After"]))
        if reply.status_code == 401:
            raise SourceDenied("Not let in.")
        for number, text in reply.json():
            yield {"id": number, "title": text}
        poll.complete = True
"""


class World(HttpWorld):
    paths = ("/animals",)
    deletes = True

    @property
    def config(self):
        self.project.write("animals.py", PLUGIN)
        return {"type": "animals:Animals", "settings": {"url": self.site.url("/animals")}}

    def answer(self, request):
        return list(self.texts.items())

    def failing_midway(self):
        return self.answering(lambda request: [*self.answer(request)[:2], None])
