"""The settings of an `apprise` destination."""

import re
from typing import Annotated, ClassVar, Literal

from pydantic import AfterValidator

from vedette.destinations.settings import CHAT_RATE, DestinationConfig, OptionalRate


def _one_apprise_url(value: str) -> str:
    if not re.match(r"\w+://", value.strip()):
        raise ValueError("not an Apprise URL. Write it in full, such as ntfys://ntfy.example.com/alerts.")
    if re.search(r"[\s,]\w+://", value.strip()):
        raise ValueError("more than one URL. Give each its own destination, so that one's failure repeats no other.")
    return value.strip()


class AppriseConfig(DestinationConfig):
    reaches_people: ClassVar[bool] = True

    type: Literal["apprise"]
    url: Annotated[str, AfterValidator(_one_apprise_url)]
    """One Apprise URL. It is a secret, and is never stored or shown."""
    rate: OptionalRate = CHAT_RATE

    def secret_values(self) -> list[str | None]:
        return [self.url]
