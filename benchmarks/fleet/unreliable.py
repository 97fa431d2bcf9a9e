"""Simulated feeds, a model and receivers that stall, fail and drop replies. Each keeps its own log.

A change is known by its title, which no other change has.
"""

import itertools
import random
import re
import threading
from collections import Counter
from contextlib import suppress

from tests.support.feeds import entry, rss
from tests.support.model_server import ModelServer, completion, error, verdict
from tests.support.server import HANG_UP, Gate, Reply, Server

TIMEOUT_SECONDS = 3
_WINDOW = 10  # entries that a feed keeps besides those that nobody has seen


class Unreliable(Server):
    """Of each `one_in` requests, one meets each fault, at places that the seed chooses."""

    FAULTS = ("stall", "fail", "drop")

    def __init__(self, seed, one_in):
        super().__init__()
        self.faults = Counter()
        self.turn = threading.Lock()
        chance, deck = random.Random(seed), [*self.FAULTS, *[None] * (one_in - len(self.FAULTS))]
        self._deck = (fault for _ in itertools.count() for fault in chance.sample(deck, len(deck)))

    def answer(self, request):
        if len(request.body) < int(request.headers.get("Content-Length", request.method == "POST")):
            return HANG_UP  # its sender was killed
        with self.turn:
            fault = next(self._deck)
            self.faults[fault] += 1
            reply = self.act(request, fault)
        if fault == "stall":
            self.closing.wait(TIMEOUT_SECONDS + 1)
        if fault in ("stall", "drop"):
            return HANG_UP
        if fault == "fail":
            return error(500)
        return reply(request) if callable(reply) else reply


class Model(Unreliable, ModelServer):
    FAULTS = (*Unreliable.FAULTS, "cut off")

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.seen = set()
        self.answers = 0

    def act(self, request, fault):
        titles = re.findall(r"\w+ number \d+", request.json["messages"][-1]["content"])
        title = max(titles, key=lambda title: int(title.split()[-1]))  # an edit shows the one before it too
        self.seen.add(title)
        self.answers += not fault
        answer = verdict(self.keyword in title)
        return Reply(completion(answer[:20], "length") if fault == "cut off" else completion(answer))


class Receiver(Unreliable):
    """It acts on a request, and only then fails, unless it is busy. A keyed one acts once on each key."""

    FAULTS = (*Unreliable.FAULTS, "busy")

    def __init__(self, *arguments, is_keyed):
        super().__init__(*arguments)
        self.destination = {"type": "webhook", "idempotent": is_keyed, "timeout": f"{TIMEOUT_SECONDS}s"}
        self.effects = Counter()  # by title
        self.unconfirmed = set()
        self.repeats_dropped = 0
        self._keys = set()

    def act(self, request, fault):
        if fault == "busy":
            return Reply(status=429)
        title, key = request.json["object"]["title"], request.headers["Idempotency-Key"]
        if self.destination["idempotent"] and key in self._keys:
            self.repeats_dropped += 1
        else:
            self.effects[title] += 1
        self._keys.add(key)
        if fault:
            self.unconfirmed.add(title)
        return Reply()


class Feeds(Unreliable):
    """An entry is edited or leaves its feed only once the model has `seen` it, so that no change can be missed."""

    FAULTS = (*Unreliable.FAULTS, "cut off")

    def __init__(self, seed, one_in, feeds, seen):
        super().__init__(seed, one_in)
        self.titles = {f"/{number}": {} for number in range(feeds)}  # by path and id
        self.published, self.matches = 0, set()
        self._seen = seen
        self._chance = random.Random(seed)
        self._hold = None

    def publish(self, up_to):
        """Half of the changes match, and up to a fifth are edits."""
        with self.turn:
            while self.published < up_to:
                titles = self._chance.choice(list(self.titles.values()))
                known = [id for id, title in titles.items() if title in self._seen]
                for id in known[:-_WINDOW]:
                    del titles[id]
                is_edit = self._chance.random() < 0.2 and known
                self._write(titles, known[-1] if is_edit else f"entry-{self.published}", self.published % 2 == 0)

    def hold_back_a_reply(self):
        """The next reply with a known match in it waits at this gate, while that entry becomes `gate.edit`."""
        self._hold = Gate(None)
        return self._hold

    def act(self, request, fault):
        titles = self.titles[request.path]
        feed = rss(*(entry(id, title=title) for id, title in reversed(titles.items())))
        if fault == "cut off":
            return Reply(feed[: len(feed) // 2], headers={"Content-Length": len(feed)})
        if self._hold and not fault:
            with suppress(StopIteration):
                id = next(id for id, title in titles.items() if title in self.matches and title in self._seen)
                gate, self._hold = self._hold, None
                gate.edit = self._write(titles, id, is_match=True)
                stale = Reply(feed + b"<!-- late -->")  # the same bytes as before would not even be read
                return lambda request: gate.reached.set() or (gate.opened.wait() and stale)
        return Reply(feed)

    def _write(self, titles, id, is_match):
        title = titles[id] = f"{ModelServer.keyword if is_match else 'Routine'} number {self.published}"
        self.published += 1
        if is_match:
            self.matches.add(title)
        return title
