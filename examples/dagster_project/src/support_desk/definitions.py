import os

import dagster as dg

from support_desk import ROOT
from vedette.pipelines import VedetteResource

os.environ["SUPPORT_DESK_ROOT"] = str(ROOT)  # for dbt/profiles.yml, since dbt runs in a copy of its folder


@dg.definitions
def defs() -> dg.Definitions:
    automation = dg.AutomationConditionSensorDefinition(
        "automation", target=dg.AssetSelection.all(), default_status=dg.DefaultSensorStatus.RUNNING
    )
    own = dg.Definitions(
        resources={"vedette": VedetteResource(config=str(ROOT / "vedette.yaml"))},
        sensors=[automation],
        executor=dg.in_process_executor,
    )
    return dg.Definitions.merge(dg.load_from_defs_folder(project_root=ROOT), own)
