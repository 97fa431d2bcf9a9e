"""Measures what marks teach the local judge. A simulated user marks its mistakes, going by public labels."""

import argparse
import itertools
import json
import random
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from local_judge import SEEDS, TUNING_ITEMS, Labelled, Tally, decide, read_items, score

from vedette.config.watches import Examples
from vedette.core.domain import Change
from vedette.evaluators.judge.base import Brief
from vedette.evaluators.judge.local import LocalJudge, first_part

MOST_MEASURED = 1000
# How many marks the user makes, and the true labels of the mistakes that they notice.
HABITS = {
    "No marks": (0, ()),
    "5 wrong alerts": (5, (False,)),
    "10 mistakes": (10, (False, True)),
    "30 mistakes": (30, (False, True)),
}


def teach(judge: LocalJudge, brief: Brief, stream: Sequence[Labelled], marks: int, noticed: Sequence[bool]) -> Brief:
    for item, label in stream:
        if len(brief.lessons) >= marks:
            break
        if label in noticed and decide(judge, brief, item) == (not label):
            brief = replace(brief, lessons=((first_part(Change("created", item)), label), *brief.lessons))
    return brief


def measure(judge: LocalJudge, folder: Path) -> list[str]:
    brief = Brief(json.loads((folder / "task.json").read_text(encoding="utf-8"))["condition"], Examples())
    labelled = list(itertools.islice(read_items(folder / "items.jsonl"), TUNING_ITEMS + MOST_MEASURED))
    tuning, measured = labelled[:TUNING_ITEMS], labelled[TUNING_ITEMS:]
    streams = [random.Random(seed).sample(tuning, len(tuning)) for seed in SEEDS]
    trials = [(name, teach(judge, brief, each, *habit), Tally()) for name, habit in HABITS.items() for each in streams]
    for item, label in measured:
        for _, taught, tally in trials:
            tally.add(decide(judge, taught, item), label)
    scores = [score(0, [tally for name, _, tally in trials if name == habit]) for habit in HABITS]
    figures = [" / ".join("-" if x is None else f"{x:.2f}" for x in (each.precision, each.recall)) for each in scores]
    return [folder.name, f"{len(measured):,}", *figures]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tasks", metavar="TASK_FOLDER", type=Path, nargs="+")
    judge, folders = LocalJudge(), parser.parse_args().tasks
    print(f"Precision / recall\n| Task | Items | {' | '.join(HABITS)} |\n{'| --- ' * (2 + len(HABITS))}|")
    for folder in folders:
        print(f"Measuring {folder.name}", file=sys.stderr)
        print(f"| {' | '.join(measure(judge, folder))} |", flush=True)


if __name__ == "__main__":
    main()
