"""Run by `test_install.py` in a copy of the example: what happens under `dg dev`, printed as JSON."""

import json

import dagster as dg
from support_desk.definitions import defs

import vedette.pipelines
from tests.support.daemon import Daemon

with dg.instance_for_test() as instance:
    daemon = Daemon(instance, defs)
    daemon.materialize(["support", "tickets"])
    first = daemon.settle(marts=True)
    daemon.materialize(["support", "tickets"])
    second = daemon.tick(marts=True) + daemon.tick(marts=True)
print(json.dumps({"module": vedette.pipelines.__file__, "first": sorted(first), "second": second}))
