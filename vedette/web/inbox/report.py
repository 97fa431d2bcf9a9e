"""The charts as one file that needs nothing else."""

import base64
import hashlib
from typing import Any

from markupsafe import Markup

from vedette.db.project import Project
from vedette.web.inbox.guard import POLICY
from vedette.web.inbox.render import STYLESHEET, render


def report_page(project: Project, charts: dict[str, Any], watch: str | None) -> str:
    style = base64.b64encode(hashlib.sha256(STYLESHEET.encode()).digest()).decode()
    policy = f"{POLICY}; style-src 'sha256-{style}'"
    return render("report", project, charts=charts, watch=watch, policy=policy, stylesheet=Markup(STYLESHEET))
