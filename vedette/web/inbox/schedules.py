"""A briefing's schedule as days and a time of day, for people who do not write cron."""

import calendar
import re

from vedette.core.errors import BadField

# By the last three fields of cron.
DAYS = {
    "* * *": "Every day",
    "* * 1-5": "Monday to Friday",
    **{f"* * {(number + 1) % 7}": f"Every {name}" for number, name in enumerate(calendar.day_name)},
    "1 * *": "The first of each month",
}
_AT_ONE_TIME = re.compile(r"(\d\d?) (\d\d?) (.*)", re.ASCII)
_TIME = re.compile(r"([01]?\d|2[0-3]):([0-5]\d)", re.ASCII)


def as_fields(cron: str) -> dict[str, str]:
    if (found := _AT_ONE_TIME.fullmatch(cron)) and found[3] in DAYS:
        return {"days": found[3], "time": f"{int(found[2]):02}:{int(found[1]):02}", "cron": ""}
    return {"days": "* * *", "time": "", "cron": cron}


def as_cron(days: str, time: str) -> str:
    if not (found := _TIME.fullmatch(time)):
        raise BadField("time", "Give a time of day, such as 08:00.")
    if days not in DAYS:
        raise BadField("days", "Choose the days from the list.")
    return f"{int(found[2])} {int(found[1])} {days}"


def in_words(cron: str) -> str:
    fields = as_fields(cron)
    return f"On the schedule `{cron}`" if fields["cron"] else f"{DAYS[fields['days']]} at {fields['time']}"
