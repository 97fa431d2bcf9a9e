"""One thing that is late, held, given up or possibly missed."""

import re
from dataclasses import dataclass
from datetime import timedelta
from typing import Final, Literal

from vedette.core.domain import Stage
from vedette.core.text import digest

LISTED_ONE_BY_ONE = 20
LASTING_FAILURES = 3  # a failure is a passing one until it has happened this often
LATE_AFTER = timedelta(minutes=15)
NOTHING_RUNS = "Check that `vedette up` or a worker is running, or that `vedette run` is started often enough."
# In place of a stage.
CONFIG: Final = "config"
MARTS: Final = "marts"
# Kinds that more than one module knows.
ALARM = "alarm"
HELD = "held"
OVERALL_BUDGET = "overall budget"
UNKNOWN_FIELD = "unknown field"
_UNTIL_A_COMMAND = re.compile(r",? (?:or )?until `vedette [^`]*`")
_WITH_A_COMMAND = re.compile(r"(?<=\. )(?:(?!\. )[^`])*`vedette [^`]*`[^.]*\. ?")


def without_commands(message: str) -> str:
    """For a reader who has no shell on this machine."""
    return _WITH_A_COMMAND.sub("", _UNTIL_A_COMMAND.sub("", message)).strip()


@dataclass(frozen=True)
class Problem:
    stage: Stage | Literal["config", "marts"]
    name: str  # of the source or the watch
    kind: str
    count: int
    message: str
    id: str | None = None  # of the alert or the held changes, for `resolve`
    part: str = ""  # the address or the destination
    is_lasting: bool = True  # it is unlikely to mend by itself soon, so people are told
    can_be_acknowledged: bool = False

    @property
    def digest(self) -> str:
        return digest([self.name, self.kind, self.message])[:32]

    @property
    def label(self) -> str:
        """What is broken, in a few words."""
        if self.kind in ("budget", OVERALL_BUDGET):
            return OVERALL_BUDGET if self.kind == OVERALL_BUDGET else f"budget of {self.name}"
        labels: dict[str, str] = {
            CONFIG: f"config {self.name}",
            Stage.MIRROR: f"source {self.name} {self.part}".strip(),
            Stage.ALERTS: f"alerts of {self.name} to {self.part}",
            Stage.BOARDS: f"board {self.name}",
            Stage.BRIEFINGS: f"briefing {self.name}" + f" to {self.part}" * bool(self.part),
        }
        return labels.get(self.stage, f"{self.stage} of {self.name}")
