"""The settings of a user's own destination."""

from vedette.config.plugin import PluginEntry
from vedette.destinations.settings import DestinationClass, DestinationConfig


class CustomDestinationConfig(PluginEntry, DestinationConfig):
    group = "vedette.destinations"
    method = "send"

    def implementation(self) -> DestinationClass:
        from vedette.destinations.custom.destination import CustomDestination

        return CustomDestination
