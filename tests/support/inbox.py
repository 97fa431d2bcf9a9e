"""A project's inbox on a loopback port, and a visitor without a browser."""

from contextlib import contextmanager

import httpx
from selectolax.lexbor import LexborHTMLParser

from vedette.config.load import load_config
from vedette.engine.startup import open_project
from vedette.web.inbox.server import serving_inbox

TOKENS = {"ana": "ana-0123456789abcdef", "ben": "ben-0123456789abcdef"}


class Visitor(httpx.Client):
    def __init__(self, url):
        super().__init__(base_url=url, follow_redirects=True, trust_env=False, verify=False, timeout=60)
        self.url = url

    def open(self, path):
        return self._shown(self.get(path))

    def submit(self, path, **form):
        return self.post(path, data=form, headers={"Origin": self.url})

    def texts(self, selector):
        return [" ".join(node.text().split()) for node in self.page.css(selector)]

    def press(self, label, within="main", **typed):
        """Submits the first form that has this button."""
        button = next(node for node in self.page.css(f"{within} button") if node.text() == label)
        form = button.parent
        while form.tag != "form":
            form = form.parent
        values = {}
        for field in [*form.css("input[type=hidden], textarea"), button]:
            value = field.text() if field.tag == "textarea" else field.attributes.get("value")
            values.setdefault(field.attributes.get("name", "button"), []).append(value or "")
        return self._shown(
            self.submit(button.attributes.get("formaction") or form.attributes["action"], **values | typed)
        )

    def follow(self, label):
        return self.open(next(node for node in self.page.css("main a") if node.text() == label).attributes["href"])

    def _shown(self, response):
        assert response.status_code == 200, response.text
        self.page = LexborHTMLParser(response.text)
        return self


@contextmanager
def visiting(project, dagster_url=None):
    with open_project(load_config(project.path), project.now) as opened:
        file = opened.file
    with serving_inbox(file, None, 0, dagster_url, project.now):
        url = (file.state_folder / "inbox-url").read_text()
        with Visitor(url) as visitor:
            yield visitor
