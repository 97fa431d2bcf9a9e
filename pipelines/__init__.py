"""Vedette in a Dagster project: its definitions, their component, and a resource that reads its results.

Dagster's daemon and webserver import this package for a class or two, so the engine is imported only on use.
"""

from vedette.assets.resource import VedetteResource
from vedette.pipelines.component import VedetteComponent, build_definitions

__all__ = ["VedetteComponent", "VedetteResource", "build_definitions"]
