"""The `stop:` section of a watch or a source."""

from datetime import date, datetime
from typing import Annotated, Any
from zoneinfo import ZoneInfo

from pydantic import BeforeValidator, Field

from vedette.config.values import Section
from vedette.evaluators.rules.settings import RuleText

_Count = Annotated[int, Field(ge=1)]


def _moment(value: Any) -> datetime:
    try:
        moment = datetime.fromisoformat(value.isoformat() if isinstance(value, date) else value)
        if 1 < moment.year < 9999:
            return moment
    except (TypeError, ValueError):
        pass
    raise ValueError("not a date. Write 2027-03-31, or 2027-03-31 18:00.")


class Stop(Section):
    at: Annotated[datetime, BeforeValidator(_moment, json_schema_input_type=str)] | None = None
    """Stop at this time, such as `2027-03-31 18:00`, in the top-level `timezone`. A date alone means the start of the
    day."""

    def has_passed(self, now: datetime, timezone: str) -> bool:
        return self.at is not None and self.at.replace(tzinfo=self.at.tzinfo or ZoneInfo(timezone)) <= now


class WatchStop(Stop):
    after_matches: _Count | None = None
    """Stop once it has matched so many times. After `resume`, it may match as many again."""
    when: RuleText | None = None
    """Stop once this CEL rule holds for one of its changes, which is the last to be judged."""


class SourceStop(Stop):
    after_failures: _Count | None = None
    """Stop a poll that has failed so many times in a row, until `resume`. A rate limit stops nothing."""
    after_auth_failures: _Count = 5
    """Stop a poll whose credentials were refused so many times in a row, until `resume`. A 403 counts only if the
    source has credentials. Default: 5, after which the poll is still tried once a day."""

    def is_written(self, key: str) -> bool:
        return key in self.model_fields_set and getattr(self, key) is not None
