"""The charts as one file that needs nothing else."""

import base64
import hashlib

from markupsafe import Markup

from vedette.db.project import Project
from vedette.operations.charts import Charts
from vedette.web.inbox.guard import POLICY
from vedette.web.inbox.render import STYLESHEET, render


def report_page(project: Project, charts: Charts, watch: str | None) -> str:
    style = base64.b64encode(hashlib.sha256(STYLESHEET.encode()).digest()).decode()
    policy = f"{POLICY}; style-src 'sha256-{style}'"
    return render("report", project, charts=charts, watch=watch, policy=policy, stylesheet=Markup(STYLESHEET))
