"""One request, as a page sees it."""

import re
from collections.abc import Callable, Sequence
from typing import Any
from urllib.parse import urlencode, urlsplit

import sqlalchemy as sa
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import FormData
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import Route

from vedette.core.domain import Role
from vedette.core.text import clean_text
from vedette.health.unsure import unsure_counts
from vedette.operations import audit_log
from vedette.operations.access import require_admin, seen_by
from vedette.operations.audit_log import Actor
from vedette.operations.browse import count_unread
from vedette.operations.decisions import count_waiting
from vedette.operations.manage.limits import count_request
from vedette.operations.manage.results import Saved
from vedette.users.views import ROW, View
from vedette.web.inbox.forms import FormField, RowId, fields_of, read_form
from vedette.web.inbox.render import render
from vedette.web.inbox.state import Inbox

_DONE = FormField("done", RowId)
_NOBODY = "no one"  # no name has a space
_OWN_PATH = re.compile(r"/(?![/\\])[!-~]*")


class PageRequest(Request):
    fields = FormData()  # of the path, and then of the form or the query

    @property
    def inbox(self) -> Inbox:
        inbox: Inbox = self.app.state.inbox
        return inbox

    @property
    def project(self) -> View:
        """As the actor sees it."""
        view: View = self.state.view or seen_by(self.state.project, self.actor)
        return view

    @property
    def actor(self) -> Actor:
        """Before signing in, a member who has nothing."""
        return self.state.actor or Actor(_NOBODY, Role.MEMBER)

    @property
    def reader(self) -> str:
        return self.actor.name if self.state.actor else ""

    @property
    def is_admin(self) -> bool:
        return self.actor.role == Role.ADMIN

    @property
    def may_act(self) -> bool:
        return self.actor.role != Role.VIEWER

    def text(self, name: str) -> str:
        """For showing a form again as it was filled in."""
        return clean_text(str(next(iter(self.fields.getlist(name)), "")))

    def show(self, template: str, status: int = 200, **values: Any) -> Response:
        with self.project.database.read() as connection:
            frame = self._frame(connection) if self.reader else {}
        return self.show_alone(template, status, **frame, **values)

    def show_alone(self, template: str, status: int, **values: Any) -> Response:
        """Without what the frame reads from the database."""
        # Dagster's UI has no roles, and shows everything.
        dagster = (self.project.config.inbox.dagster_url or self.inbox.dagster_url) if self.is_admin else None
        page = render(template, self.project, request=self, dagster=dagster and dagster.rstrip("/"), **values)
        return HTMLResponse(page, status)

    def link(self, **changes: object) -> str:
        """This page, with other values in its query."""
        query = dict(self.query_params) | {"done": None, "notes": None} | changes
        given = urlencode({name: value for name, value in query.items() if value})
        return f"{self.url.path}?{given}".removesuffix("?")

    def go_back(self, otherwise: str = "/") -> Response:
        return RedirectResponse(self._back(otherwise), 303)

    def show_receipt(self, otherwise: str, notes: Sequence[str] = ()) -> Response:
        """Goes back to the page that the reader came from, which then says what they did."""
        return self.show_notes(otherwise, notes, done=self.actor.last_record)

    def show_saved(self, otherwise: str, saved: Saved[Any]) -> Response:
        return self.show_receipt(otherwise, saved.notes or ["Nothing was changed."] * saved.is_repeat)

    def show_notes(self, otherwise: str, notes: Sequence[str], tone: str = "", done: int | None = None) -> Response:
        back = urlsplit(self._back(otherwise))
        query = [back.query, f"done={self.project.public(ROW, done)}" if done else ""]
        query += [f"notes={self.inbox.notes.keep(self.reader, (tone, list(notes)))}"] if notes else []
        return RedirectResponse(back._replace(query="&".join(filter(None, query))).geturl(), 303)

    @property
    def came_from(self) -> str | None:
        """The page whose form was sent."""
        before = re.fullmatch(r"https?://[^/]+([^?]*).*", self.headers.get("referer", ""))
        return before[1] if self.method == "POST" and before and _OWN_PATH.fullmatch(before[1]) else None

    def _back(self, otherwise: str) -> str:
        return back if _OWN_PATH.fullmatch(back := self.text("back")) else otherwise

    def _frame(self, connection: sa.Connection) -> dict[str, Any]:
        problems = self.inbox.problems(connection, self.project)
        counts = {
            "alerts": count_unread(connection, self.project, self.reader) if self.may_act else 0,
            "unsure": sum(unsure_counts(connection, self.project.config.watches).values()),
            "decisions": count_waiting(connection, self.project),
            "operations": len(problems),
        }
        done = _DONE.read(self.fields, self.project)
        receipt = audit_log.summary_of(connection, done) if done else None
        notes = self.inbox.notes.find(self.reader, self.text("notes"))
        return {"counts": counts, "problems": problems, "receipt": receipt, "notes": notes}


def page(path: str, handle: Callable[..., Response], method: str = "GET", role: Role = Role.VIEWER) -> Route:
    """`handle` takes the request, and then each field that it needs: see `forms.py`. It needs at least `role`."""
    wanted = fields_of(handle)

    def call(request: PageRequest) -> Response:
        if request.reader:
            count_request(request.project, request.actor)
        if role == Role.ADMIN:
            require_admin(request.actor, "use this page")
        elif role == Role.MEMBER:
            request.actor.require_may_act()
        return handle(request, **{field.name: field.read(request.fields, request.project) for field in wanted})

    async def answer(received: Request) -> Response:
        given = await read_form(received) if method == "POST" else received.query_params
        request = PageRequest(received.scope)
        request.fields = FormData([*received.path_params.items(), *given.multi_items()])
        return await run_in_threadpool(call, request)

    return Route(path, answer, methods=[method])


def action(path: str, handle: Callable[..., Response], role: Role = Role.MEMBER) -> Route:
    return page(path, handle, "POST", role)
