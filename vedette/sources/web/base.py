"""What the sources share whose target is a web address."""

from abc import abstractmethod
from collections.abc import Callable, Iterator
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

    @cached_property
    def redact(self) -> Callable[[str], str]:
        """No method: a reader that held one would keep its source, and with it the parsed page, in a cycle."""
        shared, own = self.secrets, self.own_secrets
        return lambda text: shared.redact(own.redact(text))
