"""What a check found about one part of the config."""

from dataclasses import dataclass, field
from typing import Literal


@dataclass
class CheckResult:
    kind: Literal["source", "list", "watch", "model", "destination", "board", "workflow"]
    name: str
    ok: bool
    message: str
    notes: list[str] = field(default_factory=list)
