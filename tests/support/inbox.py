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

    def press(self, label, within="main", status=200, **typed):
        """Submits the first form that has this button, as a browser would."""
        button = next(node for node in self.page.css(f"{within} button") if node.text() == label)
        form = button.parent
        while form.tag != "form":
            form = form.parent
        values = {}
        for field in [*form.css("input[name], textarea, select"), button]:
            if field.attributes.get("type") != "checkbox" or "checked" in field.attributes:
                values.setdefault(field.attributes.get("name", "button"), []).append(_value(field))
        path = (button.attributes.get("formaction") or form.attributes["action"]).partition("#")[0]
        if button.attributes.get("formmethod") == "get":
            return self._shown(self.get(path, params=values | typed), status)
        return self._shown(self.submit(path, **values | typed), status)

    def value(self, name):
        return _value(self.page.css_first(f'[name="{name}"]'))

    def follow(self, label):
        return self.open(next(node for node in self.page.css("main a") if node.text() == label).attributes["href"])

    def _shown(self, response, status=200):
        assert response.status_code == status, response.text.partition("<main")[2] or response.text
        self.page = LexborHTMLParser(response.text)
        return self


def _value(field):
    if field.tag == "select":
        field = field.css_first("[selected]") or field.css_first("option")
    return field.text() if field.tag == "textarea" else field.attributes.get("value") or ""


@contextmanager
def visiting(project, dagster_url=None):
    with open_project(load_config(project.path), project.now) as opened:
        file = opened.file
    with serving_inbox(file, None, 0, dagster_url, project.now):
        url = (file.state_folder / "inbox-url").read_text()
        with Visitor(url) as visitor:
            yield visitor


@contextmanager
def signed_in(project, role):
    token = project.json("token", "create", "ana", "--role", role)["token"]
    with visiting(project) as visitor:
        visitor.headers["Authorization"] = f"Bearer {token}"
        yield visitor
