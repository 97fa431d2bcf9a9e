"""The two ways into a user's code location: a `defs.yaml`, and a function."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path

import dagster as dg
from pydantic import BaseModel, Field

_CONFIG, _PREFIX = "vedette.yaml", "vedette"


def build_definitions(
    config_path: str | PathLike[str] = _CONFIG, key_prefix: str | Sequence[str] = _PREFIX
) -> dg.Definitions:
    """The assets, jobs, sensor and schedules of one project, alone or for `Definitions.merge`."""
    from vedette.assets.keys import Names
    from vedette.pipelines.build import definitions_of

    return definitions_of(Path(config_path), Names.under(key_prefix), is_alone=False)


class _ScaffoldParameters(BaseModel):
    config: str = Field(default=_CONFIG, description="The config, from the project's root. A missing one is written.")
    key_prefix: str = Field(default=_PREFIX, description="What the assets' keys start with.")


class _Scaffolder(dg.Scaffolder[_ScaffoldParameters]):
    @classmethod
    def get_scaffold_params(cls) -> type[_ScaffoldParameters]:
        return _ScaffoldParameters

    def scaffold(self, request: dg.ScaffoldRequest[_ScaffoldParameters]) -> None:
        from vedette.assets.keys import Names
        from vedette.config.starter import write_starter

        Names.under(request.params.key_prefix)
        if not (config := (request.project_root or request.target_path) / request.params.config).exists():
            for path in write_starter(config):
                print(f"Wrote {path}")
        dg.scaffold_component(request, request.params.model_dump())


@dg.scaffold_with(_Scaffolder)
class VedetteComponent(dg.Component, dg.Model, dg.Resolvable):
    """A Vedette project: assets for its sources, watches and marts, with the sensor and schedules that run them."""

    config: str = Field(default=_CONFIG, description="Its config, from this file's folder or else the project's root.")
    key_prefix: str | list[str] = Field(
        default=_PREFIX, description="What its assets' keys and its jobs' names start with. Each project needs its own."
    )

    def build_defs(self, context: dg.ComponentLoadContext) -> dg.Definitions:
        from vedette.config.last_good import copy_of
        from vedette.core.errors import UsageError

        folder = context.path if context.path.is_dir() else context.path.parent
        places = list(dict.fromkeys(each / Path(self.config).expanduser() for each in (folder, context.project_root)))
        for path in places:
            if path.exists() or copy_of(path).exists():
                return build_definitions(path, self.key_prefix)
        raise UsageError(
            f"There is no config at {' or '.join(map(str, places))}. "
            f"Correct `config` in {folder / 'defs.yaml'}, or write one with `vedette init`."
        )
