"""The templates, and how they write times, money and addresses."""

import base64
import hashlib
import re
from datetime import date, datetime
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

import jinja2
import orjson
from jinja2.runtime import Context
from markupsafe import Markup, escape

from vedette.core.text import one_line, plural, rough_duration, spelt_out
from vedette.db.project import Project
from vedette.db.windows import MOST_COUNTED
from vedette.formats.diff import show_value
from vedette.formats.highlights import highlighted
from vedette.formats.short_diff import first_lines
from vedette.operations.charts import Charts
from vedette.users.views import ROW, View
from vedette.web.inbox import plots, schedules
from vedette.web.inbox.guard import POLICY
from vedette.web.inbox.wording import for_the_inbox

STYLESHEET = (Path(__file__).parent / "static" / "inbox.css").read_text("utf-8")
_WEB_ADDRESS = re.compile(r"https?://[^\s/]", re.IGNORECASE)
_CODE = re.compile("`([^`\n]+)`")


def render(template: str, project: Project, **values: Any) -> str:
    shared = {"project": project, "config": project.config, "now": project.now(), "redact": project.file.secrets.redact}
    return _templates.get_template(f"{template}.html").render(**shared, **values)


@jinja2.pass_context
def _local(context: Context, moment: datetime, form: str = "%Y-%m-%d %H:%M:%S %Z") -> str:
    return moment.astimezone(ZoneInfo(context["config"].timezone)).strftime(form)


@jinja2.pass_context
def _ago(context: Context, moment: datetime | None) -> Markup:
    if moment is None:
        return Markup("never")
    seconds = (context["now"] - moment).total_seconds()
    if abs(seconds) > 7 * 86400:
        said = _local(context, moment, "%-d %b %Y")
    elif seconds < 0:
        said = f"in {rough_duration(-seconds)}"
    else:
        said = f"{rough_duration(seconds)} ago" if seconds >= 60 else "just now"
    return Markup('<time datetime="{}" title="{}">{}</time>').format(moment.isoformat(), _local(context, moment), said)


def _day(day: str) -> str:
    """Or a month."""
    return f"{date.fromisoformat(day):%-d %b}" if day.count("-") == 2 else f"{date.fromisoformat(day + '-01'):%b %Y}"


@jinja2.pass_context
def _public(context: Context, row_id: int | None, kind: str = ROW) -> str:
    """For every row's number on a page. `RowId` and `ItemId` read it back."""
    view: View = context["project"]
    return view.public(kind, row_id) if row_id else ""


def _dollars(usd: float | None) -> str:
    if usd is None:
        return "cost unknown"
    return f"${float(f'{usd:.2g}'):.7f}".rstrip("0") if 0.000001 <= usd < 0.01 else f"${abs(usd):,.2f}"


@jinja2.pass_context
def _prose(context: Context, message: str) -> Markup:
    """Vedette's messages put names in backticks. The rest is escaped first, so only these tags are markup."""
    said = for_the_inbox(str(message), is_admin="request" not in context or context["request"].is_admin)
    return Markup(_CODE.sub(r"<code>\1</code>", str(escape(said))))


def _written(value: Any) -> str:
    return spelt_out(value if isinstance(value, str) else orjson.dumps(value, option=orjson.OPT_INDENT_2).decode())


_templates = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).parent / "templates"),
    autoescape=True,
    auto_reload=False,
    extensions=["jinja2.ext.do"],
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.globals |= {"drawing": plots, "schedules": schedules}
_templates.tests["web_address"] = lambda url: bool(_WEB_ADDRESS.match(url or ""))
_templates.filters |= {
    "ago": _ago,
    "capped": lambda count: f"{MOST_COUNTED - 1}+" if count >= MOST_COUNTED else count,
    "day": _day,
    "dollars": _dollars,
    "first_lines": first_lines,
    "highlighted": highlighted,
    "id": _public,
    "local": _local,
    "number": plots.number,
    "one_line": one_line,
    "plural": plural,
    "prose": _prose,
    "value": show_value,
    "written": _written,
}


def report_page(project: Project, charts: Charts, watch: str | None) -> str:
    """The charts as one file that needs nothing else."""
    style = base64.b64encode(hashlib.sha256(STYLESHEET.encode()).digest()).decode()
    policy = f"{POLICY}; style-src 'sha256-{style}'"
    return render("report", project, charts=charts, watch=watch, policy=policy, stylesheet=Markup(STYLESHEET))
