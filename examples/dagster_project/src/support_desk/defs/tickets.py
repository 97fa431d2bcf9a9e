"""Upstream of Vedette: a DuckDB table of made-up tickets."""

import dagster as dg

from support_desk import ROOT

_TICKETS = """
    CREATE OR REPLACE TABLE tickets AS
    SELECT
        n AS id,
        ['Checkout', 'Search', 'The API', 'Sign-in', 'Billing'][1 + n % 5]
            || CASE WHEN n % 7 = 0 THEN ' is down' ELSE ' has a typo' END AS title,
        'Customer ' || n % 41 AS customer,
        ['free', 'team', 'enterprise'][1 + n % 3] AS plan,
        TIMESTAMP '2026-01-01' + INTERVAL (n) HOUR AS opened_at
    FROM generate_series(1, $rows) AS numbers(n)
"""


class TicketsConfig(dg.Config):
    rows: int = 3000


@dg.asset(key_prefix="support", group_name="support", kinds={"duckdb"})
def tickets(config: TicketsConfig) -> dg.MaterializeResult:
    """Made-up tickets. Raise `rows` in the launchpad to get new ones."""
    import duckdb

    with duckdb.connect(ROOT / "warehouse.duckdb") as warehouse:
        warehouse.execute(_TICKETS, {"rows": config.rows})
    return dg.MaterializeResult(metadata={"dagster/row_count": config.rows})
