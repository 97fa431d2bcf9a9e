"""Closes Dagster's UI, which has no roles, to all but admins once `vedette token` has made a token."""

import base64
import binascii
import threading
from contextlib import suppress
from pathlib import Path

from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, Response

from vedette.config.last_good import copy_of, load_copy
from vedette.core.clock import system_clock
from vedette.core.domain import Role
from vedette.core.errors import VedetteError
from vedette.db.project import Project
from vedette.operations.tokens import holder_of
from vedette.users.tokens import any_was_made, digest_of
from vedette.web.inbox.sessions import COOKIE_PREFIX, signed_in
from vedette.web.server import Follower

_ASKING = "Dagster's UI is for admins. Sign in to the inbox as one, or give an admin's token as the password."


class AdminsOnly:
    def __init__(self, config_path: Path) -> None:
        self._path, self._looking = config_path, threading.Lock()
        self._loaded_at = copy_of(config_path).stat().st_mtime_ns
        self._follower = Follower(load_copy(config_path), system_clock)

    def refusal(self, request: HTTPConnection) -> Response | None:
        try:
            project = self._current()
            with project.database.read() as connection:
                if not any_was_made(connection):
                    return None
            # A browser sends the inbox's cookie to every port of its host.
            cookies = [value for name, value in request.cookies.items() if name.startswith(COOKIE_PREFIX)]
            askers = [holder_of(project, digest_of(_token(request))), *(signed_in(project, each) for each in cookies)]
        except VedetteError:
            return PlainTextResponse("Vedette cannot check your token just now. `vedette status` says why.", 503)
        if any(each and each.role == Role.ADMIN for each in askers):
            return None
        return PlainTextResponse(_ASKING, 401, {"WWW-Authenticate": 'Basic realm="Vedette"'})

    def _current(self) -> Project:
        """An edit of the config may have ended one of its tokens."""
        with self._looking:
            if (changed_at := copy_of(self._path).stat().st_mtime_ns) != self._loaded_at:
                self._follower.follow(load_copy(self._path))
                self._loaded_at = changed_at
            return self._follower.project


def _token(request: HTTPConnection) -> str:
    scheme, _, given = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() == "basic":
        with suppress(binascii.Error, ValueError):
            return base64.b64decode(given).decode().partition(":")[2]
    return given
