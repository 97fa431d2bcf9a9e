"""What Dagster knows of the stages' assets before any has run: parents, descriptions, owners and freshness."""

import re
from datetime import timedelta

import dagster as dg

from vedette.assets.keys import Names
from vedette.config.load import ConfigFile
from vedette.core.domain import WATCH_STAGES, Stage
from vedette.core.names import MEMBERS
from vedette.engine.stages import OF_MEMBERS, STAGES, upstream_of

_SHORTEST_WINDOW = timedelta(minutes=1)  # that Dagster takes


def source_specs(file: ConfigFile, names: Names) -> list[dg.AssetSpec]:
    """An asset of the user's own stands for the source that it fills."""
    return [
        dg.AssetSpec(
            names.source(name),
            description=source.title or f"The {source.type} source {name}.",
            group_name=names.group,
            kinds={source.icon or source.type},
        )
        for name, source in file.config.sources.items()
        if not source.asset
    ]


def stage_spec(file: ConfigFile, names: Names, stage: Stage, name: str) -> dg.AssetSpec:
    config, spec = file.config, STAGES[stage]
    upstream = [names.stage(*each) for each in spec.upstream(config, name)]
    owner = config.watches[name].owner if stage in WATCH_STAGES else None
    # A mirror materialises only when it changes, so its age says something only where changes are expected.
    within = config.sources[name].expect_change_within if stage == Stage.MIRROR else None
    return dg.AssetSpec(
        names.stage(stage, name),
        deps=[names.parent(config, name)] if stage == Stage.MIRROR else upstream,
        description=file.secrets.redact(spec.describe(config, name)),
        group_name=names.group,
        kinds=set(spec.icons),
        metadata={"owner": owner} if owner else None,
        owners=owners(owner),
        freshness_policy=dg.FreshnessPolicy.time_window(max(within, _SHORTEST_WINDOW)) if within else None,
    )


def members_spec(file: ConfigFile, names: Names, stage: Stage) -> dg.AssetSpec:
    """One for all members, so that their watches come and go without a change of the definitions."""
    parents = [names.stage(*each) for each in upstream_of(file.config, (stage, MEMBERS))]
    return dg.AssetSpec(
        names.stage(stage, MEMBERS), deps=parents, description=OF_MEMBERS[stage], group_name=names.group
    )


def owners(owner: str | None) -> list[str]:
    """To Dagster, whoever has no mail address is a team."""
    if not owner:
        return []
    is_address = re.fullmatch(r"\w[\w.%+-]*@[\w.-]+\.[a-z]{2,7}", owner, re.ASCII | re.IGNORECASE)
    return [owner if is_address else f"team:{owner.removeprefix('team:') or owner}"]
