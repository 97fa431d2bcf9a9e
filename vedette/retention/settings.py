"""`retention:`: how long each kind of content is kept. Left out, it is kept for good."""

from datetime import timedelta

from vedette.config.values import Duration, Section


class Retention(Section):
    raw: Duration | None = None
    """A version's payload as the source gave it, and its screenshot. Default: kept."""
    versions: Duration | None = None
    """A version's title, body, address, fields and payload, from when the next version replaced it or the object was
    deleted. Default: kept."""
    prompts: Duration | None = None
    """What was sent to a model. Default: kept."""
    messages: Duration | None = None
    """The payloads of alerts, summaries, briefings and notices. Default: kept."""
    checkpoints: Duration | None = None
    """A workflow run's checkpoint, values, agent messages, approval requests and step payloads, from when it ended.
    Default: kept."""
    polls: Duration = timedelta(days=7)
    """The rows of polls that found no change. After this they are summed up by day."""
