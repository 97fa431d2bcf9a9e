"""The one account of health."""

from dataclasses import dataclass

from fastapi import APIRouter

from vedette.health.heartbeat import idle_notes
from vedette.operations.status import status
from vedette.web.api.routing import Asker

router = APIRouter(tags=["health"])


@dataclass(frozen=True)
class Problem:
    stage: str
    name: str
    kind: str
    count: int
    message: str


@dataclass(frozen=True)
class WatchCounts:
    changes: int
    matched: int
    unsure: int
    unjudged: int
    calls: int
    cost_usd: float | None


@dataclass(frozen=True)
class Health:
    ok: bool
    is_running: bool
    problems: list[Problem]
    notices: list[str]
    watches: dict[str, WatchCounts]


@router.get("/health", response_model=Health)
def get_health(caller: Asker) -> object:
    """`ok` is false while work is late, held, given up or possibly missed. `is_running`: a process is polling."""
    found, idle = status(caller.project), idle_notes(caller.project.whole)
    problems = [vars(each) for each in found["problems"]]
    return {**found, "problems": problems, "is_running": not idle, "notices": idle + found["notices"]}
