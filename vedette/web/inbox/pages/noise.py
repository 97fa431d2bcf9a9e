"""A page's noise: marking an alert as such, and turning a kind back on."""

from typing import Literal

from starlette.responses import RedirectResponse, Response

from vedette.core.domain import Role
from vedette.operations.names import require_known
from vedette.operations.noise import mark_noise, set_noise
from vedette.sources.page.noise.kinds import Noise
from vedette.web.inbox.forms import Number, Text, Version
from vedette.web.inbox.request import PageRequest, action


def mark(request: PageRequest, object: Number, version: Version) -> Response:
    mark_noise(request.project, request.actor, object, version)
    return RedirectResponse(f"/items/{object}#noise", 303)


def choose(request: PageRequest, object: Number, kind: Text, state: Literal["reported", "ignored"]) -> Response:
    require_known("kind", kind, list(Noise))
    set_noise(request.project, request.actor, object, Noise(kind), is_ignored=state == "ignored")
    return request.go_back()


ROUTES = [action("/noise/mark", mark, Role.ADMIN), action("/noise", choose, Role.ADMIN)]
