"""What the sources share whose target is a web address."""

from abc import abstractmethod
from collections.abc import Iterator
from functools import cached_property

from vedette.config.address_credentials import own_secrets
from vedette.core.secrets import Secrets
from vedette.sources.base import Fetch, Page, Settings, Source, SourceError, guarded


class WebSource(Source[Settings]):
    @abstractmethod
    def read(self, fetch: Fetch) -> Iterator[Page]: ...

    def pages(self, fetch: Fetch) -> Iterator[Page]:
        try:
            yield from guarded(self.read(fetch))
        except SourceError as error:
            error.args = (self.own_secrets.redact_error(str(error)),)
            raise

    @cached_property
    def own_secrets(self) -> Secrets:
        """The credentials in the address. Those of a row of `urls_from` are not among the config's secrets."""
        return own_secrets(self.target.address, self.secrets)

    def redact(self, text: str) -> str:
        return self.secrets.redact(self.own_secrets.redact(text))
