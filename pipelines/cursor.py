"""What the sensor remembers from one tick to the next. Losing it costs a poll and a look, and no work."""

import json
from dataclasses import asdict, dataclass, field
from typing import Self


@dataclass
class Cursor:
    health: str = ""  # a digest of the problems and runs that Dagster's checks were compared with
    pulse: str = ""  # of what is stored
    is_reported: bool = False  # Dagster has the data versions of that pulse
    served_parents: dict[str, int] = field(default_factory=dict)
    unknown_parents: dict[str, str] = field(default_factory=dict)

    @classmethod
    def read(cls, text: str | None) -> Self:
        return cls(**json.loads(text)) if text and text.startswith("{") else cls()

    def __str__(self) -> str:
        return json.dumps(asdict(self))
