"""The `members:` section."""

from datetime import timedelta
from typing import Annotated

from pydantic import Field

from vedette.config.values import Duration, Section

_Count = Annotated[int, Field(ge=0)]


class MembersConfig(Section):
    allow_private: bool = False
    """Lets members' sources and destinations reach private addresses, such as this machine and its network."""
    max_watches: _Count = 50
    """Of each member."""
    max_destinations: _Count = 10
    """Of each member."""
    max_briefings: _Count = 5
    """Of each member."""
    min_every: Duration = timedelta(minutes=5)
    """The shortest interval that a member can choose."""
    requests_per_minute: Annotated[int, Field(ge=1)] = 600
    """Of each member, to the inbox, the API and MCP together."""
    previews_per_hour: _Count = 120
    """Fetches that a member asks for: previews, and watches that are added, resumed or given a new address or rule."""
    test_sends_per_hour: _Count = 20
    """Test messages to a member's own destinations."""
    usd_per_day: Annotated[float, Field(ge=0, allow_inf_nan=False)] = 0.5
    """What each member may spend on models in a day, within the project's budget. It is counted as the default budget
    is, so a local model is free."""
    key: Annotated[str, Field(min_length=20)] | None = Field(default=None, repr=False)
    """A long random text that seals members' secrets in the database. Set it if several machines share the database.
    Default: one that is made in `.vedette/members.key`."""
