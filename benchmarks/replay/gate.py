"""Streams labelled items through the gate, with their labels as the model's verdicts."""

import json
import re
import subprocess
import sys
import tempfile
import threading
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from vedette.core.domain import Change, Item
from vedette.evaluators.gate.estimate import Recall, estimate_recall
from vedette.evaluators.gate.features import Features
from vedette.evaluators.gate.learner import Decision, Example, Progress, decide, draw_for, learn
from vedette.evaluators.judge.prompt import item_text


@dataclass(frozen=True)
class Labelled:
    item: Item
    is_match: bool
    features: Features


@dataclass
class Replay:
    steps: list[tuple[Decision, bool]] = field(default_factory=list)  # with the label
    reopened_at: list[int] = field(default_factory=list)

    def asked(self) -> float:
        return sum(decision.is_asked for decision, _ in self.steps) / len(self.steps)

    def lost(self, start: int = 0, end: int | None = None) -> int:
        return sum(is_match and not decision.is_asked for decision, is_match in self.steps[start:end])

    def recall(self, end: int | None = None) -> float:
        return 1 - self.lost(0, end) / max(sum(is_match for _, is_match in self.steps[:end]), 1)

    def reported(self, end: int | None = None) -> Recall | None:
        """What `vedette status` would say at that point."""
        steps = self.steps[:end]
        found = [decision.chance for decision, is_match in steps if is_match and decision.is_asked]
        skipped = sum(not decision.is_asked for decision, _ in steps)
        least = min(decision.chance for decision, _ in steps)
        return estimate_recall(len(found), [chance for chance in found if chance < 1], skipped, least)


def in_memory(stream: Sequence[Labelled], watch: str, recall: float) -> Replay:
    """The gate's own decisions and learning, one item at a time. The watch's name seeds the audits."""
    replay, progress, fit, skips = Replay(), Progress(), None, 0
    examples: list[Example] = []
    for place, each in enumerate(stream):
        if progress.is_fit_due:
            progress, fit = replace(progress, unlearned=0), learn(examples, progress.era, recall)
        decision = decide(fit, progress, each.features, draw_for(watch, each.item.id, 1))
        replay.steps.append((decision, each.is_match))
        if not decision.is_asked:
            skips += 1
            continue
        era = progress.era
        examples.append(Example(each.features, each.is_match, decision.chance, era))
        progress, skips = progress.after(fit and fit.threshold, decision, each.is_match, skips, recall), 0
        if progress.era != era:
            replay.reopened_at.append(place)
            fit = None
    return replay


def through_run(stream: Sequence[Labelled], watch: str, condition: str, recall: float) -> dict[str, float]:
    """One real `vedette run` over the whole stream. The share asked is counted at the model's server."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Model) as server, tempfile.TemporaryDirectory() as folder:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        _Model.calls = []
        _Model.labels = {_bare(item_text(Change("created", each.item))): each.is_match for each in stream}
        rows = [{"id": each.item.id, "title": each.item.title, "body": each.item.body} for each in stream]
        Path(folder, "items.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
        config = {
            "model": {"name": "labels", "base_url": f"http://127.0.0.1:{server.server_port}/v1"},
            "sources": {"items": {"type": "files", "path": "items.jsonl", "key": "id"}},
            "watches": {watch: {"source": "items", "condition": condition, "existing": "judge", "recall": recall}},
        }
        Path(folder, "vedette.yaml").write_text(json.dumps(config))
        vedette = [sys.executable, "-m", "vedette"]
        subprocess.run([*vedette, "run", "--no-marts"], cwd=folder, check=True, stdout=sys.stderr)
        server.shutdown()
    matches = sum(each.is_match for each in stream)
    return {"asked": len(_Model.calls) / len(stream), "recall": sum(_Model.calls) / matches}


def _bare(text: str) -> str:
    return "".join(text.split())


class _Model(BaseHTTPRequestHandler):
    labels: dict[str, bool]
    calls: list[bool]

    def do_POST(self) -> None:
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        _, text = re.findall(r"<(item-\w+)>\n(.*)</\1>", request["messages"][-1]["content"], re.DOTALL)[0]
        is_match = self.labels[_bare(text)]
        self.calls.append(is_match)
        verdict = {"should_notify": is_match, "reason": "Label.", "urgency": "low", "confidence": 1, "evidence": None}
        message = {"role": "assistant", "content": json.dumps(verdict)}
        choices = [{"index": 0, "finish_reason": "stop", "message": message}]
        reply = {"id": "c", "object": "chat.completion", "created": 1, "model": "labels", "choices": choices}
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(reply).encode())

    def log_message(self, *_: object) -> None:
        pass
