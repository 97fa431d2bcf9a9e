"""One request, as a page sees it."""

import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, TypeVar
from urllib.parse import parse_qsl, urlencode, urlsplit

import sqlalchemy as sa
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import Route

from vedette.config.values import suggest
from vedette.core.errors import UsageError
from vedette.core.text import clean_text
from vedette.db.project import Project
from vedette.operations import audit_log
from vedette.operations.browse import count_unread
from vedette.operations.decisions import count_waiting
from vedette.web.inbox.render import render
from vedette.web.inbox.state import Inbox

T = TypeVar("T", bound=str)
_LARGEST_FORM = 4_000_000  # an approval's edited value may be long
_MOST_FIELDS = 200
_LONGEST_SEARCH = 250  # as long as an id can be
_MOST_SEARCHED_WORDS = 20
_OWN_PATH = re.compile(r"/(?![/\\])[!-~]*")
# The config's reader fills in ${NAME}, and spells it with private characters on the way.
_VARIABLE = re.compile(r"\$\{\w+\}|\ue000")


@dataclass(frozen=True)
class PageRequest:
    request: Request
    fields: list[tuple[str, str]]  # of the path, and then of the form or the query

    @property
    def inbox(self) -> Inbox:
        inbox: Inbox = self.request.app.state.inbox
        return inbox

    @property
    def project(self) -> Project:
        project: Project = self.request.state.project
        return project

    @property
    def reader(self) -> str:
        return self.request.state.reader or ""

    def all(self, name: str) -> list[str]:
        return [clean_text(value) for key, value in self.fields if key == name]

    def text(self, name: str) -> str:
        return next(iter(self.all(name)), "")

    def setting(self, name: str) -> str:
        """Text for the config. With a variable in it, a visitor could send the server's secrets anywhere."""
        if _VARIABLE.search(text := self.text(name)):
            raise UsageError("The inbox does not write `${NAME}` into the config. Edit the file for that.")
        return text

    def search(self) -> str:
        words = self.text("q")
        if len(words) > _LONGEST_SEARCH or len(words.split()) > _MOST_SEARCHED_WORDS:
            raise UsageError(f"Search for at most {_MOST_SEARCHED_WORDS} words and {_LONGEST_SEARCH} characters.")
        return words

    def numbers(self, name: str) -> list[int]:
        given = [text for text in self.all(name) if text]
        if not all(re.fullmatch("[0-9]{1,15}", text) for text in given):
            raise UsageError(f"`{name}` must be a number. Check the address.")
        return [int(text) for text in given]

    def number(self, name: str) -> int:
        """0 if it is left out."""
        return next(iter(self.numbers(name)), 0)

    def choice(self, name: str, *choices: T) -> T:
        given = self.text(name)[:100]
        for choice in choices:
            if choice == given:
                return choice
        raise UsageError(f"There is no {name} `{given}`. {suggest(given, [each for each in choices if each])}")

    def show(self, template: str, status: int = 200, **values: Any) -> Response:
        with self.project.database.read() as connection:
            frame = self._frame(connection) if self.reader else {}
        return self.show_alone(template, status, **frame, **values)

    def show_alone(self, template: str, status: int, **values: Any) -> Response:
        """Without what the frame reads from the database."""
        dagster = self.project.config.inbox.dagster_url or self.inbox.dagster_url
        page = render(template, self.project, visit=self, dagster=dagster and dagster.rstrip("/"), **values)
        return HTMLResponse(page, status)

    def link(self, **changes: object) -> str:
        """This page, with other values in its query."""
        query = dict(self.request.query_params) | {"done": None} | changes
        given = urlencode({name: value for name, value in query.items() if value})
        return f"{self.request.url.path}?{given}".removesuffix("?")

    def go_back(self, otherwise: str = "/") -> Response:
        return RedirectResponse(self._back(otherwise), 303)

    def done(self, summary: str, otherwise: str) -> Response:
        """Records who did it, and says so on the page that they came from."""
        project = self.project
        with project.database.write() as connection:
            number = audit_log.record(connection, self.reader, project.safe_message(summary), project.now())
        back = urlsplit(self._back(otherwise))
        return RedirectResponse(back._replace(query=f"{back.query}&done={number}".lstrip("&")).geturl(), 303)

    def _back(self, otherwise: str) -> str:
        return back if _OWN_PATH.fullmatch(back := self.text("back")) else otherwise

    def _frame(self, connection: sa.Connection) -> dict[str, Any]:
        problems = self.inbox.problems(connection, self.project)
        counts = {
            "alerts": count_unread(connection, self.reader),
            "decisions": count_waiting(connection, self.project),
            "operations": len(problems),
        }
        done = self.number("done")
        receipt = audit_log.summary_of(connection, done) if done else None
        return {"counts": counts, "problems": problems, "receipt": receipt}


Page = Callable[[PageRequest], Response]


def page(path: str, show: Page) -> Route:
    return Route(path, _endpoint(show), methods=["GET"])


def action(path: str, act: Page) -> Route:
    return Route(path, _endpoint(act), methods=["POST"])


def _endpoint(handle: Page) -> Callable[[Request], Awaitable[Response]]:
    async def answer(request: Request) -> Response:
        given = await _read_form(request) if request.method == "POST" else request.query_params.multi_items()
        return await run_in_threadpool(handle, PageRequest(request, [*request.path_params.items(), *given]))

    return answer


async def _read_form(request: Request) -> list[tuple[str, str]]:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > _LARGEST_FORM:
            raise HTTPException(413, f"The form is over the limit of {_LARGEST_FORM:,} bytes. Shorten its text.")
    try:
        return parse_qsl(body.decode(errors="replace"), keep_blank_values=True, max_num_fields=_MOST_FIELDS)
    except ValueError:
        raise HTTPException(413, f"The form has over {_MOST_FIELDS} fields.") from None
