"""The settings of a user's own destination."""

from vedette.config.plugin import PluginEntry
from vedette.destinations.settings import DestinationConfig


class CustomDestinationConfig(PluginEntry, DestinationConfig):
    group = "vedette.destinations"
    method = "send"
