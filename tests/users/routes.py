"""Every route, page and tool, with requests that exercise it. `test_isolation.py` fails on one that is not here.

`{name}` is one of `World.things_of`. Each request is made with the asker's own things, and with another member's.
A request is a query, or else a form, a JSON body or a tool's arguments. `path` has the values of the route's path.
They are made in this order, so what removes things comes last.
"""

from dataclasses import dataclass, field


@dataclass
class Ask:
    given: dict = field(default_factory=dict)
    path: dict = field(default_factory=dict)
    own: int | None = None  # the status with one's own things. None for any that says it worked
    foreign: int | None = 404  # and with another's, if it names any. None where they only make a list empty


def at(**path):
    return Ask(path=path)


def narrowed(**given):
    return Ask(given, foreign=None)


PLAIN = [Ask()]
FOR_ADMINS = [Ask(path={"id": "1"}, own=403)]
_LABEL = {"watch": "{watch}", "object": "{item}", "version": "{version}"}
_SHARED = {"path": {"id": "{shared_item}"}, "foreign": 200}
_ITEMS = [at(id="{item}"), Ask(**_SHARED)]
_TRIAL = [Ask({"condition": "Another"}, {"id": "{watch}"})]

READS = {
    "GET /inbox.css": PLAIN,
    "GET /sign-in": PLAIN,
    "GET /": [
        Ask(),
        Ask({"q": "OUTAGE", "unread": "1"}),
        narrowed(watch="{watch}"),
        narrowed(q="{send}"),
        narrowed(before="{row}", done="{receipt}"),
    ],
    "GET /unsure": [Ask({"estimate": "1"}), Ask({"watch": "{watch}", "estimate": "1"})],
    "GET /briefings": PLAIN,
    "GET /briefings/{id}": [at(id="{edition}")],
    "GET /items": [Ask(), Ask({"q": "mark"}), narrowed(q="{address}")],
    "GET /items/{id}": _ITEMS,
    "GET /items/{id}/text": [
        at(id="{item}"),
        Ask({"at": "v1", "against": "previous"}, **_SHARED),
        Ask({"against": "2030-05-06 11:30"}, **_SHARED),
    ],
    "GET /items/{id}/screenshots/{version}": [Ask(path={"id": "{item}", "version": "1"}, own=404)],
    "GET /alerts/{id}": [at(id="{row}")],
    "GET /sent/{key}": [at(key="{send}")],
    "GET /calls/{id}": [at(id="{call}")],
    "GET /ask": PLAIN,
    "GET /watches": PLAIN,
    "GET /add": PLAIN,
    "GET /watches/{watch}": [Ask({"condition": "Another"}, {"watch": "{watch}"})],
    "GET /watches/{watch}/edit": [at(watch="{watch}")],
    "GET /destinations": PLAIN,
    "GET /destinations/new": [Ask(), Ask({"type": "smtp"})],
    "GET /destinations/{destination}/edit": [at(destination="{destination}")],
    "GET /briefings/new": PLAIN,
    "GET /briefings/{briefing}/edit": [at(briefing="{briefing}")],
    "GET /connect": PLAIN,
    "GET /trials/{id}": [at(id="{trial}")],
    "GET /charts": [Ask(), Ask({"watch": "{watch}"})],
    "GET /decisions": PLAIN,
    "GET /operations": PLAIN,
    "GET /metrics": FOR_ADMINS,
    "GET /api/v1/openapi.json": PLAIN,
    "GET /api/v1/watches": PLAIN,
    "GET /api/v1/watches/{id}": [at(id="{watch}"), at(id="news")],
    "GET /api/v1/watches/{id}/items": [at(id="{watch}"), at(id="feed"), Ask({"after": "{item}"}, {"id": "news"})],
    "GET /api/v1/watches/{id}/changes": [Ask({"since": "2020-01-01"}, {"id": each}) for each in ("{watch}", "news")],
    "GET /api/v1/destinations": PLAIN,
    "GET /api/v1/destinations/{id}": [at(id="{destination}")],
    "GET /api/v1/briefings": PLAIN,
    "GET /api/v1/briefings/{id}": [at(id="{briefing}")],
    "GET /api/v1/alerts": [Ask(), Ask({"watch": "{watch}"}), Ask({"after": "now"})],
    "GET /api/v1/alerts.atom": [Ask(), Ask({"watch": "{watch}"})],
    "GET /api/v1/unsure": [Ask(), Ask({"watch": "{watch}"})],
    "GET /api/v1/items/{id}": _ITEMS,
    "GET /api/v1/items/{id}/text": [at(id="{item}"), Ask({"at": "2030-05-06 11:30"}, **_SHARED)],
    "GET /api/v1/items/{id}/diff": [Ask({"against": "v1"}, {"id": "{item}"}), Ask({"against": "v1"}, **_SHARED)],
    "GET /api/v1/trials/{id}": [at(id="{trial}")],
    "GET /api/v1/approvals": PLAIN,
    "GET /api/v1/health": PLAIN,
    "TOOL list_watches": PLAIN,
    "TOOL alerts": [Ask(), Ask({"watch": "{watch}", "unsure": True})],
    "TOOL explain": [Ask({"alert": "{alert}"}), Ask({"item": "{item}"}), Ask({"watch": "news"})],
    "TOOL what_changed": [Ask({"watch": each, "since": "2020-01-01"}) for each in ("{watch}", "news")],
}

CHANGES = {
    "POST /read": [narrowed(read="{row}"), narrowed(unread="{row}"), narrowed(newest="{row}")],
    "POST /feedback": [Ask(_LABEL | {"mark": "undo"}), Ask(_LABEL | {"mark": "wrong"})],
    "POST /ask": [Ask({"question": "What changed?"})],
    "POST /api/v1/ask": [Ask({"question": "What changed?"})],
    "POST /unsure": [Ask({"watch": "{watch}", "newest": "{row}"})],
    "POST /resolve": [
        Ask({"resolution": "drop", "all": "1", "destination": "{destination}"}, own=400),
        Ask({"resolution": "resend", "id": "{send}"}),
    ],
    "POST /retry": [Ask({"name": "{destination}"}), Ask({"name": "{watch}"}), Ask({"name": "{send}"}), Ask()],
    "POST /held": [Ask({"choice": "skip", "id": "0123456789abcdef"}, own=404)],
    "POST /acknowledge": [Ask({"name": "{watch}"})],
    "POST /poll": [Ask({"name": "{watch}"})],
    "POST /pause": [Ask({"name": "{watch}"}), Ask({"name": "{address}"}, own=404), Ask({"name": "feed"})],
    "POST /resume": [Ask({"name": "{watch}"})],
    "POST /trials/{id}": [Ask({"choice": "cancel"}, {"id": "{trial}"})],
    "POST /watches/{watch}": [Ask({"condition": "Not estimated", "latest": "50"}, {"watch": "{watch}"}, own=409)],
    "POST /add": [
        Ask({"url": "{public_address}", "offer": ""}, foreign=200),
        Ask({"url": "{public_address}", "name": "by_form", "notify": "{destination}", "title": "F"}, foreign=400),
    ],
    "POST /watches/{watch}/edit": [
        Ask({"title": "By form"}, {"watch": "{watch}"}),
        Ask({"condition": "Other", "revision": "old"}, {"watch": "{watch}"}, own=409),
    ],
    "POST /watches/{watch}/pause": [Ask({"choice": each}, {"watch": "{watch}"}) for each in ("pause", "resume")],
    "POST /watches/{watch}/remove": [at(watch="by_form"), Ask({"revision": "old"}, {"watch": "{watch}"}, own=400)],
    "POST /destinations/new": [Ask({"name": "by_form", "url": "http://127.0.0.1/never-called"})],
    "POST /destinations/{destination}/edit": [Ask({"title": "By form"}, {"destination": "{destination}"})],
    "POST /destinations/{destination}/test": [at(destination="{destination}")],
    "POST /destinations/{destination}/remove": [
        at(destination="by_form"),
        Ask(path={"destination": "{destination}"}, own=400),
    ],
    "POST /briefings/new": [Ask({"name": "by_form", "watches": "{watch}"}, foreign=400)],
    "POST /briefings/{briefing}/edit": [Ask({"title": "By form"}, {"briefing": "{briefing}"})],
    "POST /briefings/{briefing}/remove": [
        at(briefing="by_form"),
        Ask({"revision": "old"}, {"briefing": "{briefing}"}, own=400),
    ],
    "POST /connect": [Ask({"choice": "make"}), Ask({"choice": "revoke"})],
    "POST /run": FOR_ADMINS,
    "POST /runs": FOR_ADMINS,
    "POST /approvals": FOR_ADMINS,
    "POST /noise": FOR_ADMINS,
    "POST /noise/mark": FOR_ADMINS,
    "POST /sign-in": [Ask({"token": "wrong"}, own=401)],
    "POST /sign-out": PLAIN,
    "POST /api/v1/feedback": [
        Ask({"mark": "right", "alert": "{alert}"}),
        Ask({"mark": "match", "item": "{item}", "watch": "news"}, own=409),
    ],
    "TOOL feedback": [Ask({"mark": "undo", "alert": "{alert}"})],
    "POST /api/v1/approvals/{id}": [Ask({"decision": "approved"}, {"id": "0123456789ab"}, own=403)],
    "POST /api/v1/feed": PLAIN,
    "DELETE /api/v1/feed": PLAIN,
    "POST /api/v1/watches/{id}/trials/estimate": _TRIAL,
    "POST /api/v1/watches/{id}/trials": _TRIAL,
    "DELETE /api/v1/trials/{id}": [at(id="{trial}")],
    "POST /api/v1/destinations/{id}/test": [at(id="{destination}")],
    "POST /api/v1/destinations": [Ask({"name": "bobs_alone", "url": "http://127.0.0.1/never-called"})],
    "PATCH /api/v1/destinations/{id}": [Ask({"title": "Mine"}, {"id": "{destination}"})],
    "POST /api/v1/briefings": [Ask({"cron": "0 8 * * *", "watches": ["{watch}", "news"]}, foreign=422)],
    "PATCH /api/v1/briefings/{id}": [Ask({"title": "Mine"}, {"id": "{briefing}"})],
    # A page that only Bob watches is to Ann like one that nobody does.
    "POST /api/v1/preview": [Ask({"url": "{public_address}"}, foreign=200)],
    "TOOL preview": [Ask({"url": "{public_address}"}, foreign=200)],
    "POST /api/v1/watches": [Ask({"url": "{public_address}", "notify": "{destination}"}, foreign=422)],
    "TOOL watch": [
        Ask({"url": "{public_address}", "name": "new", "notify": "{destination}", "title": "T"}, foreign=400)
    ],
    "PATCH /api/v1/watches/{id}": [Ask({"condition": "Other", "every": "2h"}, {"id": "{watch}"})],
    "TOOL change_watch": [Ask({"watch": "{watch}", "title": "Mine"})],
    "TOOL stop_watch": [Ask({"watch": "{watch}"})],
    "DELETE /api/v1/destinations/{id}": [Ask(path={"id": "{destination}"}, own=409)],
    "DELETE /api/v1/briefings/{id}": [at(id="{briefing}")],
    "DELETE /api/v1/watches/{id}": [at(id="{watch}")],
}
