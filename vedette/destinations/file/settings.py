"""The settings of a `file` destination."""

from typing import Literal

from vedette.config.values import LocalPath
from vedette.destinations.settings import DestinationConfig


class FileConfig(DestinationConfig):
    type: Literal["file"]
    path: LocalPath
    """The file to append to. Missing folders are created."""
    format: Literal["json", "markdown"] = "json"
    """A line of JSON for each message, or a section of Markdown for people to read."""
