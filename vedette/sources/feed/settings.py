"""The settings of a `feed` source."""

from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field

from vedette.config.values import OneOrMore, without_credentials
from vedette.sources.address_settings import AddressesConfig
from vedette.sources.settings import Target


class FeedConfig(AddressesConfig):
    icon = "rss"
    sees_deletions: ClassVar[bool] = False

    type: Literal["feed"]
    strip_params: Annotated[list[str], OneOrMore] = Field(default_factory=list)
    """More query parameters to remove from links and ids. `*` is a wildcard."""

    def written_origin(self, target: Target) -> list[Any]:
        return [without_credentials(target.address), sorted(self.strip_params)]
