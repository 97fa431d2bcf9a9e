"""Patches for a benchmark's own workers: one records which calls were cut off, and the others take a guard out."""

import os
import time
import uuid
from collections import Counter

from vedette.db.leases import Lease
from vedette.destinations.webhook.destination import Webhook
from vedette.ledger.stage import _Sender
from vedette.polling.endings import end_runs

_JOURNAL = "calls.journal"


def keep_journal(patch, folder):
    """A receiver cannot know of a call whose sender died just before the request, or just after the reply."""
    journal = os.open(folder / _JOURNAL, os.O_WRONLY | os.O_APPEND | os.O_CREAT)
    begin, send = _Sender.begin, Webhook.send

    def note(amount, key):
        os.write(journal, f"{amount} {key}\n".encode())

    def noting_begin(sender, connection, leases):
        """A commit that fails may have happened, and then the call is cut off before its request."""
        key = leases[0].row.dedupe_key
        note(1, key)
        [task] = begin(sender, connection, leases)

        def noting_task():
            try:
                task()
            finally:
                note(-1, key)

        return [noting_task]

    def noting_send(webhook, payload, attempt):
        began, delivery = time.monotonic(), send(webhook, payload, attempt)
        if time.monotonic() - began >= webhook.config.timeout.total_seconds():
            note(1, payload["id"])  # on a busy machine, a receiver can be late without meaning to
        return delivery

    patch.setattr(_Sender, "begin", noting_begin)
    patch.setattr(Webhook, "send", noting_send)


def keys_cut_off(folder):
    open_calls = Counter()
    for amount, key in map(str.split, (folder / _JOURNAL).read_text().splitlines()):
        open_calls[key] += int(amount)
    return set(+open_calls)


def _without_fencing(patch):
    def write_whoever_holds_it(lease, connection, values):
        rows = lease.table.c.id.in_([row.id for row in lease.rows])
        return connection.execute(lease.table.update().where(rows).values(values)).rowcount

    def end_whoever_holds_them(connection, project, endings):
        for ending in endings:
            ending.lease.fence(connection)  # which now takes the row back
        end_runs(connection, project, endings)

    patch.setattr(Lease, "_write", write_whoever_holds_it)
    for module in ("stage", "poll_run"):
        patch.setattr(f"vedette.polling.{module}.end_runs", end_whoever_holds_them)


def _without_dedupe_key(patch):
    send = Webhook.send
    patch.setattr(
        Webhook, "send", lambda webhook, payload, attempt: send(webhook, payload | {"id": uuid.uuid4().hex}, attempt)
    )


WITHOUT = {"fencing": _without_fencing, "dedupe_key": _without_dedupe_key}
