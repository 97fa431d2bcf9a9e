"""One pass over all that is due and the work that it causes."""

import threading
import time
from collections import defaultdict
from collections.abc import Collection
from concurrent.futures import FIRST_EXCEPTION, Future, ThreadPoolExecutor, wait

from vedette.core.domain import Stage
from vedette.db.activity import Counts, add_counts
from vedette.db.project import Project
from vedette.engine.stages import STAGES
from vedette.queues.worker_pool import DrainOptions, DrainResult

# After this long the later stages start on what is ready, so that no match waits for a slow host or model.
_HEAD_START_SECONDS = 10
_importing = threading.Lock()  # threads that import at once can meet a half-made module

PassCounts = dict[Stage, dict[str, Counts]]


def drain_stage(
    project: Project, stage: Stage, names: Collection[str], options: DrainOptions | None = None
) -> DrainResult:
    """Does the due work of the named sources or watches."""
    if not names:
        return DrainResult()
    with _importing:
        drain = STAGES[stage].load()
    return drain(project, names, options or DrainOptions())


def run_pass(project: Project) -> PassCounts:
    totals: PassCounts = {stage: defaultdict(dict) for stage in Stage}
    named = {stage: project.names_in(stage) for stage in Stage}
    stop, head_start_ends = threading.Event(), time.monotonic() + _HEAD_START_SECONDS

    def drain(stage: Stage, options: DrainOptions) -> None:
        for name, counts in drain_stage(project, stage, named[stage], options).counts.items():
            add_counts(totals[stage][name], counts)

    def follow(stage: Stage, earlier: list[Future[None]]) -> None:
        if wait(earlier, max(head_start_ends - time.monotonic(), 0)).not_done and not stop.is_set():
            drain(stage, DrainOptions(stop=stop, is_fed=lambda: not all(each.done() for each in earlier)))
        for each in earlier:
            each.result()
        drain(stage, DrainOptions(stop=stop))

    running: list[Future[None]] = []
    with ThreadPoolExecutor(len(Stage)) as pool:
        try:
            for stage in Stage:
                running.append(pool.submit(follow, stage, running.copy()))
            for ended in wait(running, return_when=FIRST_EXCEPTION).done:
                ended.result()
        finally:
            stop.set()
    return totals
