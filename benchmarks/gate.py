"""Measures the gate's calls and recall beside BARGAIN. docs/benchmarks.md has the figures and the method.

A TASK is a folder with task.json (`condition`, `credit`, `licence`) and items.jsonl (`id`, `title`, `body`, and
`label`, which is true for a match), or one of those files, or a folder of such folders.
"""

import argparse
import json
import random
import sys
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from statistics import mean, median
from typing import Any

import peers
from local_judge import read_items
from replay.gate import Labelled, in_memory, through_run

from vedette.core.domain import Change
from vedette.evaluators.gate.features import features_of
from vedette.evaluators.judge.embeddings import Embedder

RECALL = 0.95
WATCH = "watch"
BARGAIN_BUDGETS = (400, 1000, 2000)  # sample sizes. It gets the best in hindsight; its default is the first
DRIFT_HALF, DRIFT_LOOKS = 2000, 10
Json = dict[str, Any]


@dataclass(frozen=True)
class Task:
    name: str
    about: Json
    stream: list[Labelled]
    similarities: list[float]  # to the condition


def load(folder: Path, embedder: Embedder, first: int | None) -> Task:
    about = json.loads((folder / "task.json").read_text(encoding="utf-8"))
    condition, stream, similarities = embedder.embed(about["condition"]), [], []
    for item, label in list(read_items(folder / "items.jsonl"))[:first]:
        features = features_of(Change("created", item), embedder.embed)
        meaning = features.meaning if features.meaning.any() else embedder.embed(f"{item.title}\n{item.body}".strip())
        stream.append(Labelled(item, label, features))
        similarities.append(float(meaning @ condition))
        if len(stream) % 1000 == 0:
            print(f"{folder.name}: embedded {len(stream):,}", file=sys.stderr)
    if not any(each.is_match for each in stream):
        sys.exit(f"{folder} has no match among these items, so there is no recall to measure.")
    return Task(folder.name, about, stream, similarities)


def bargain(task: Task) -> Json:
    """It sees the whole stream at once. What it samples or selects goes to the model, as the gate's asks do."""
    from BARGAIN import BARGAIN_R, Oracle, Proxy

    proxy, oracle = Proxy(verbose=False, max_workers=1), Oracle(verbose=False, max_workers=1)
    proxy.proxy_func = lambda place: (1, (1 + task.similarities[place]) / 2)
    oracle.oracle_func = lambda place, _: (False, task.stream[place].is_match)
    tries = []
    for budget in BARGAIN_BUDGETS:
        chosen = BARGAIN_R(proxy, oracle, target=RECALL, budget=budget).process(list(range(len(task.stream))))
        asked = {*chosen, *oracle.preds_dict}
        recall = sum(task.stream[place].is_match for place in asked) / sum(each.is_match for each in task.stream)
        tries.append({"asked": len(asked) / len(task.stream), "recall": recall, "budget": budget})
    return min(tries, key=lambda each: each["asked"])


def shuffled(stream: Sequence[Labelled], seed: int) -> list[Labelled]:
    return random.Random(seed).sample(stream, len(stream))


def measure(task: Task, shuffles: int, with_run: bool) -> Json:
    print(f"{task.name}: replaying", file=sys.stderr)
    replays = [in_memory(task.stream, WATCH, RECALL)]
    replays += [in_memory(shuffled(task.stream, seed), f"{WATCH}{seed}", RECALL) for seed in range(shuffles)]
    in_order, *others = (
        {"asked": replay.asked(), "recall": replay.recall(), "reopened": len(replay.reopened_at)} for replay in replays
    )
    reported = replays[0].reported()
    return {
        "task": task.name,
        **{name: task.about.get(name) for name in ("credit", "licence")},
        "items": len(task.stream),
        "matches": sum(each.is_match for each in task.stream),
        "gate": in_order | {"reported": reported and asdict(reported)},
        "bargain": bargain(task),
        "shuffles": others,
        "run": through_run(task.stream, WATCH, task.about["condition"], RECALL) if with_run else None,
    }


def drift(before: Task, after: Task, seed: int) -> Json:
    """Half way, the items and the labels become the other task's, and nobody edits the watch."""
    half = min(DRIFT_HALF, len(before.stream) // 2, len(after.stream) // 2)
    first = shuffled(before.stream, seed)[:half]
    seen = {each.item.id for each in first}
    second = [each for each in shuffled(after.stream, seed + 1) if each.item.id not in seen][:half]
    replay = in_memory(first + second, f"{WATCH}{seed}", RECALL)
    reopened = next((place for place in replay.reopened_at if place >= half), None)
    ends = [len(replay.steps) * look // DRIFT_LOOKS for look in range(1, DRIFT_LOOKS + 1)]
    looks = [(replay.reported(end), replay.recall(end)) for end in ends]
    held = [said.low <= true + 1e-9 and true - 1e-9 <= said.high for said, true in looks if said]
    return {
        "from": before.name,
        "to": after.name,
        "reopened_after_items": None if reopened is None else reopened - half + 1,
        "false_alarms": sum(place < half for place in replay.reopened_at),
        "lost_meanwhile": replay.lost(half, reopened),
        "new_matches": sum(each.is_match for each in second),
        "asked": replay.asked(),
        "recall": replay.recall(),
        "intervals": len(held),
        "intervals_that_held": sum(held),
    }


def lines(report: Json) -> Iterator[str]:
    def cell(figures: Json | None) -> str:
        return f"{figures['asked']:.1%} / {figures['recall']:.3f}" if figures else "-"

    yield f"Share asked / recall, at recall: {RECALL} (a replay)"
    yield "| Task | Items | Matches | Gate | BARGAIN | Through `vedette run` | Shuffles |\n" + "| --- " * 7 + "|"
    for task in report["tasks"]:
        cells = [*(cell(task[who]) for who in ("gate", "bargain", "run")), ", ".join(map(cell, task["shuffles"]))]
        yield f"| {task['task']} | {task['items']:,} | {task['matches']:,} | {' | '.join(cells)} |"
    yield f"| Mean | | | {cell(report['mean']['gate'])} | {cell(report['mean']['bargain'])} | | |"
    if drifts := report["drift"]:
        total = {name: sum(each[name] for each in drifts) for name in ("intervals", "intervals_that_held")}
        waits = [each["reopened_after_items"] for each in drifts if each["reopened_after_items"]]
        yield f"\nDrift between {drifts[0]['from']} and {drifts[0]['to']}: reopened in {len(waits)} of {len(drifts)}"
        spreads = {"items until it reopened": waits} | {
            name.replace("_", " "): [each[name] for each in drifts]
            for name in ("lost_meanwhile", "new_matches", "false_alarms", "asked", "recall")
        }
        for name, values in spreads.items():
            if values:
                yield f"  {name}: median {median(values):.4g}, from {min(values):.4g} to {max(values):.4g}"
        yield f"  the interval held the true recall at {total['intervals_that_held']} of {total['intervals']} looks\n"
    yield from (f"{task['task']}: {task['credit']}. Licence: {task['licence']}" for task in report["tasks"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tasks", metavar="TASK", type=Path, nargs="+")
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--first", type=int, metavar="N", help="use only the first N items of each task")
    parser.add_argument("--shuffles", type=int, default=0, metavar="N", help="also replay N other orders")
    parser.add_argument("--drifts", type=int, default=20, metavar="N", help="streams made of the first two tasks")
    parser.add_argument("--run", action="store_true", help="also send each task through a real `vedette run`")
    arguments = parser.parse_args()
    folders: list[Path] = []
    for path in arguments.tasks:
        folder = path.parent if path.is_file() else path
        if not (found := sorted([*folder.glob("task.json"), *folder.glob("*/task.json")])):
            parser.error(f"there is no task.json in {folder}, or in a folder of it")
        folders += [each.parent for each in found if each.parent not in folders]

    peers.use("BARGAIN==0.1.3", with_dependencies=False)  # Vedette has them all
    embedder = Embedder()
    tasks = [load(folder, embedder, arguments.first) for folder in folders]
    measured = [measure(task, arguments.shuffles, arguments.run) for task in tasks]
    seeds = range(arguments.drifts if len(tasks) > 1 else 0)
    report = {
        "tasks": measured,
        "mean": {
            who: {what: mean(task[who][what] for task in measured) for what in ("asked", "recall")}
            for who in ("gate", "bargain")
        },
        "drift": [drift(tasks[seed % 2], tasks[1 - seed % 2], seed) for seed in seeds],
    }
    print(json.dumps(report, indent=2) if arguments.json else "\n".join(lines(report)))


if __name__ == "__main__":
    main()
