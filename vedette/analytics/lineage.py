"""What Vedette keeps of dbt's manifest: the models, their tests, and the SQL that dbt compiled for them."""

import json
from dataclasses import asdict, dataclass, field
from graphlib import TopologicalSorter
from pathlib import Path
from typing import Any

from vedette.analytics.table_names import SCHEMAS

# A node with any other setting of its own, such as a hook or a contract, needs dbt itself to run.
_PLAIN_SETTINGS = {"materialized", "alias", "tags", "meta", "docs", "description", "where"}
_PLAIN_KINDS = ("table", "view", "test")


@dataclass(frozen=True)
class Model:
    name: str
    description: str
    reads_models: list[str]
    reads_tables: list[str]  # of the export, and typed ones such as mirror.NAME
    tests: dict[str, str]  # each with its description


@dataclass(frozen=True)
class Statement:
    """A model's CREATE, or a test's query for the rows at fault."""

    sql: str
    reads_models: list[str]
    is_own: bool
    is_about_health: bool


@dataclass(frozen=True)
class Lineage:
    edition: str  # of the dbt project
    models: list[Model]  # each after those that it reads
    # By name. Both are empty if dbt has to run for every build.
    creations: dict[str, Statement]
    tests: dict[str, Statement]

    def save(self, path: Path) -> None:
        part = path.with_suffix(".part")
        part.write_text(json.dumps(asdict(self), indent=1) + "\n")
        part.replace(path)


@dataclass
class Results:
    models: list[Model]  # each after those that it reads
    errors: dict[str, str] = field(default_factory=dict)  # by model, or by folder if dbt could not read it
    tests: dict[str, str | None] = field(default_factory=dict)  # each test's failure, or None where it passed
    health_tests: dict[str, str] = field(default_factory=dict)  # each with its query of the names at fault


def load_lineage(path: Path, edition: str) -> Lineage | None:
    if not path.exists() or (kept := json.loads(path.read_bytes()))["edition"] != edition:
        return None
    creations, tests = ({name: Statement(**each) for name, each in kept[key].items()} for key in ("creations", "tests"))
    return Lineage(edition, [Model(**model) for model in kept["models"]], creations, tests)


def read_manifest(manifest: Any, edition: str, *, keeps_sql: bool) -> Lineage:
    lineage = Lineage(edition, _models(manifest), {}, {})
    if keeps_sql and _is_plain_sql(manifest):
        nodes = manifest["nodes"]
        for _, node in sorted(nodes.items()):
            kind, sql = node["config"]["materialized"], node["compiled_code"].strip()
            statement = Statement(
                sql if kind == "test" else f"CREATE {kind.upper()} {node['relation_name']} AS (\n{sql}\n)",
                sorted({nodes[key]["name"] for key in node["depends_on"]["nodes"] if key in nodes}),
                is_own(node),
                is_about_health(node),
            )
            (lineage.tests if kind == "test" else lineage.creations)[node["name"]] = statement
    return lineage


def is_own(node: Any) -> bool:
    return bool(node["original_file_path"].startswith("own"))


def is_about_health(node: Any) -> bool:
    return "vedette_health" in node["tags"]


def _is_plain_sql(manifest: Any) -> bool:
    """Whether running the compiled statements does all that `dbt build` would."""
    nodes = manifest["nodes"].values()

    def settings(node: Any) -> dict[str, object]:
        return {key: value for key, value in node["config"].items() if key not in _PLAIN_SETTINGS}

    packaged = [settings(node) for node in nodes if not is_own(node)]
    macros = manifest["macros"].values()
    # A macro in place of one of dbt's, or for DuckDB alone, may change what dbt does with the SQL.
    replaced = {macro["name"].split("__")[-1] for macro in macros if is_own(macro)}
    return (
        not manifest["unit_tests"]
        and not any(macro["name"] in replaced for macro in macros if not is_own(macro))
        and len({(node["resource_type"], node["name"]) for node in nodes}) == len(nodes)  # versions share a name
        and all(node["config"]["materialized"] in _PLAIN_KINDS and settings(node) in packaged for node in nodes)
        and all(node.get("compiled") for node in nodes)
    )


def _table(source: Any) -> str:
    return f"{source['schema']}.{source['identifier']}" if source["schema"] in SCHEMAS else str(source["name"])


def _models(manifest: Any) -> list[Model]:
    sources = manifest["sources"]
    nodes = {key: node for key, node in sorted(manifest["nodes"].items()) if node["resource_type"] in ("model", "seed")}
    parents = {key: sorted(set(node["depends_on"].get("nodes", []))) for key, node in nodes.items()}
    tests: dict[str, dict[str, str]] = {key: {} for key in nodes}
    for _, test in sorted(manifest["nodes"].items()):
        if test["resource_type"] == "test":
            about = [key for key in (test.get("attached_node"), *test["depends_on"]["nodes"]) if key in nodes]
            if about:
                tests[about[0]][test["name"]] = test["description"]
    return [
        Model(
            nodes[key]["name"],
            nodes[key]["description"],
            [nodes[parent]["name"] for parent in parents[key] if parent in nodes],
            [_table(sources[parent]) for parent in parents[key] if parent in sources],
            tests[key],
        )
        for key in TopologicalSorter(parents).static_order()
        if key in nodes
    ]
