"""Real workers judge and alert while they are killed, PostgreSQL restarts, and every server they talk to misbehaves.

The feeds, the model and the receivers are simulated, and their own logs decide. The seed fixes the order of the faults,
but not where each finds the workers. The workers' clock skips the waits before retries.
"""

import argparse
import json
import math
import random
import signal
import sys
import tempfile
import time
from contextlib import ExitStack
from datetime import timedelta
from pathlib import Path

from fleet import probes
from fleet.cluster import Cluster, postgres_programs
from fleet.nursery import Nursery
from fleet.unreliable import TIMEOUT_SECONDS, Feeds, Model, Receiver

from tests.support.clock import SharedClock
from tests.support.workspace import Workspace
from vedette.db.packing import unpack

_FEEDS = 6
_LEASE = timedelta(seconds=10)
_PATIENCE_SECONDS = 300  # without any progress
_STEPS_AHEAD = 3  # of publishing, so that each blow finds work in every stage
_NEXT_DUE = "SELECT min(due_at) FROM (SELECT due_at FROM evaluations UNION ALL SELECT due_at FROM actions) AS waiting"
_UNKNOWN = "SELECT destination, dedupe_key, payload FROM actions WHERE state = 'unknown'"


class Stuck(Exception):
    pass


class Chaos(ExitStack):
    def __init__(self, options):
        super().__init__()
        self.options = options
        self.chance = random.Random(options.seed)
        self.crashes = 0

    def set_up(self):
        enter, seed, one_in = self.enter_context, self.options.seed, self.options.one_in
        self.folder = Path(enter(tempfile.TemporaryDirectory(prefix="vedette-benchmark-")))
        self.cluster, self.clock = enter(Cluster()), SharedClock(self.folder)
        self.model = enter(Model(f"{seed} model", one_in))
        self.feeds = enter(Feeds(f"{seed} feeds", one_in, _FEEDS, self.model.seen))
        self.keyed = enter(Receiver(f"{seed} keyed", one_in, is_keyed=True))
        self.plain = enter(Receiver(f"{seed} plain", one_in, is_keyed=False))
        receivers = {"keyed": self.keyed, "plain": self.plain}
        watch = {"source": "feeds", "condition": "Something is broken.", "existing": "judge", "notify": list(receivers)}
        urls = [self.feeds.url(path) for path in self.feeds.titles]
        project = Workspace(self.folder, self.cluster.url)
        project.configure(
            lease=f"{_LEASE.seconds}s",
            hosts={"*": {"concurrency": _FEEDS}},
            model=self.model.config(timeout=f"{TIMEOUT_SECONDS}s", max_attempts=10),
            sources={"feeds": {"type": "feed", "urls": urls, "every": "3s", "timeout": "30m"}},
            watches={"news": watch},
            destinations={name: each.destination | {"url": each.url()} for name, each in receivers.items()},
        )
        self.feeds.publish(_FEEDS)
        self.crew = enter(Nursery(project, self.options.without))
        for _ in range(self.options.workers):
            self.crew.start()

    def rage(self):
        options = self.options
        blows = [self.kill] * options.kills + [self.restart] * options.restarts + [self.overtake] * options.overtakes
        self.chance.shuffle(blows)
        step = (options.changes - options.overtakes) / (len(blows) + _STEPS_AHEAD)
        for number, blow in enumerate(blows, 1):
            self.feeds.publish(min(step * (number + _STEPS_AHEAD), options.changes - options.overtakes))
            self.wait_until(lambda number=number: len(self.keyed.effects) >= step * number / 2)
            blow()
            if number % 10 == 0:
                print(f"{number} of {len(blows)} blows, {len(self.model.seen):,} changes", file=sys.stderr)
        self.feeds.publish(options.changes)
        self.wait_until(lambda: len(self.model.seen) == options.changes and self.next_due() is None)

    def kill(self):
        victim = self.chance.choice(list(self.crew.workers))
        self.crashes += self.crew.end(victim, signal.SIGKILL) != -signal.SIGKILL
        self.crew.start()

    def restart(self):
        self.crew.wait_until_ready()  # a worker that finds no database at its start says so, and ends
        self.cluster.restart(self.chance.choice(["fast", "immediate"]))

    def overtake(self):
        """A poll loses its lease, and its reply comes after a later poll has found an edit."""
        gate = self.feeds.hold_back_a_reply()
        try:
            self.wait_until(gate.reached.is_set)
            deadline = time.monotonic() + _PATIENCE_SECONDS
            while gate.edit not in self.model.seen:
                if time.monotonic() > deadline:
                    raise Stuck
                self.clock.jump(_LEASE)
                self.wait_until(lambda: gate.edit in self.model.seen, at_most=5)
            self.wait_until(lambda: gate.edit in self.keyed.effects)
            held = self.polls_refused()
        finally:
            gate.opened.set()
        self.wait_until(lambda: self.polls_refused() > held, at_most=5)

    def polls_refused(self):
        return self.crew.logs.count("took over polls")

    def next_due(self):
        return self.cluster.rows(_NEXT_DUE)[0][0]

    def wait_until(self, look, at_most=math.inf):
        progress, since = None, time.monotonic()
        deadline = since + at_most
        while not look() and time.monotonic() < deadline:
            latest = (len(self.model.seen), len(self.keyed.effects), len(self.plain.effects))
            if latest != progress:
                progress, since = latest, time.monotonic()
            elif time.monotonic() - since > _PATIENCE_SECONDS:
                raise Stuck
            elif time.monotonic() - since > 1 and (due_at := self.next_due()):
                self.clock.jump(max(due_at - self.clock(), timedelta(0)))
            time.sleep(0.3)

    def _unknown(self):
        """The destination, key and title of each send in doubt."""
        rows = self.cluster.rows(_UNKNOWN)
        return [(*send, json.loads(unpack(payload)).get("object", {}).get("title")) for *send, payload in rows]

    def failures(self):
        """Each must be zero."""
        matches, keyed, plain = self.feeds.matches, self.keyed.effects, self.plain.effects
        unknown, cut_off = self._unknown(), probes.keys_cut_off(self.folder)
        in_doubt = {title for destination, _, title in unknown if destination == "plain"}
        interrupted = self.plain.unconfirmed | {title for _, key, title in unknown if key in cut_off}
        return {
            "lost": len((matches - set(keyed)) | (matches - set(plain) - in_doubt)),
            "keyed_effects_repeated": keyed.total() - len(keyed),
            "unkeyed_effects_repeated": plain.total() - len(plain),
            "false_alerts": len({*keyed, *plain} - matches),
            "unknown_without_cause": len(unknown) - len(in_doubt & interrupted),
            "unconfirmed_but_not_unknown": len(self.plain.unconfirmed - in_doubt),
            "workers_crashed": self.crashes,
            "unexpected_errors": sum(map(self.crew.logs.count, ["Traceback", "tripped over"])),
        }

    def figures(self):
        unknown = {title for *_, title in self._unknown()}
        servers = {"feeds": self.feeds, "model": self.model, "keyed": self.keyed, "plain": self.plain}
        return {
            "matches": len(self.feeds.matches),
            **{f"faults_of_{name}": each.faults.total() - each.faults[None] for name, each in servers.items()},
            "resent_under_the_same_key": self.keyed.repeats_dropped,
            "unknown": len(unknown),
            "unknown_by_the_receivers_fault": len(unknown & self.plain.unconfirmed),
            "unknown_and_not_received": len(unknown - set(self.plain.effects)),
            "model_answers": self.model.answers,
            "writes_refused": self.crew.logs.count("write was refused"),
        }


def measure(options):
    began, is_stuck = time.monotonic(), False
    with Chaos(options) as chaos:
        chaos.set_up()
        try:
            chaos.rage()
        except Stuck:
            is_stuck = True
        chaos.crashes += sum(chaos.crew.end(pid, signal.SIGTERM) != 0 for pid in list(chaos.crew.workers))
        failures = chaos.failures() | {"stuck": int(is_stuck)}
        if failures["stuck"] or failures["workers_crashed"] or failures["unexpected_errors"]:
            print(chaos.crew.logs, file=sys.stderr)
        report = {"ok": not any(failures.values()), **vars(options), **failures, **chaos.figures()}
    return report | {"seconds": round(time.monotonic() - began)}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--seed", type=int, default=0, help="of the faults")
    parser.add_argument("--changes", type=int, default=10_000, help="half of which match")
    parser.add_argument("--workers", type=int, default=4, help="at any one time")
    parser.add_argument("--kills", type=int, default=200, help="by SIGKILL")
    parser.add_argument("--restarts", type=int, default=10, help="of PostgreSQL, clean or by a crash")
    parser.add_argument("--overtakes", type=int, default=5, help="polls whose reply comes after their lease has gone")
    parser.add_argument("--one-in", type=int, default=100, help="how seldom a request meets each kind of fault")
    parser.add_argument("--without", choices=probes.WITHOUT, help="take a guard out, to see the run fail")
    options = parser.parse_args()
    if not postgres_programs():
        parser.error("install PostgreSQL's server: this benchmark starts one of its own")
    if options.workers < 1 or options.one_in < 10 or options.changes < 20 + options.overtakes:
        parser.error("it takes a worker, --one-in of 10 or more, and 20 changes besides the overtakes")
    as_json = vars(options).pop("json")
    report = measure(options)
    lines = (f"{name.replace('_', ' ')}: {value}" for name, value in report.items())
    print(json.dumps(report) if as_json else "\n".join(lines))
    sys.exit(not report["ok"])


if __name__ == "__main__":
    main()
