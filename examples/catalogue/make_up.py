"""Writes a made-up catalogue: a snapshot for each week of 2025, and today's. `--correct` mends one entry's vendor."""

import json
import random
import sys
from datetime import date, timedelta
from pathlib import Path

VENDORS = ["Acme", "Bolt Systems", "Cirrus", "Dynamo", "Ember", "Flint", "Gale", "Helix"]
FLAWS = ["remote code execution", "path traversal", "authentication bypass", "privilege escalation"]
FIRST_DAY, LAST_DAY = date(2024, 1, 1), date(2025, 12, 31)
UNKNOWN = {date(2025, 3, 4): ("Cirrus", date(2025, 4, 1)), date(2025, 12, 2): ("Acme", date(2026, 1, 1))}


def entries_on(today):
    chance, entries = random.Random(1), []
    for day in (FIRST_DAY + timedelta(days) for days in range((min(today, LAST_DAY) - FIRST_DAY).days + 1)):
        for number in range(1 + int(chance.random() * 2) if day.weekday() < 5 else 0):
            vendor, flaw = (choices[int(chance.random() * len(choices))] for choices in (VENDORS, FLAWS))
            if day in UNKNOWN and not number:
                real, corrected_on = UNKNOWN[day]
                vendor = real if today >= corrected_on else "Unknown"
            entry = {"id": f"X-{len(entries) + 1}", "title": flaw.capitalize(), "vendor": vendor}
            entries.append(entry | {"dateAdded": day.isoformat(), "ransomware": chance.random() < 0.2})
    return entries


def write(path, today):
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps({"entries": entries_on(today)}, indent=1))


if "--correct" in sys.argv:
    write(Path("catalogue.json"), date(2026, 1, 1))
else:
    for week in range(53):
        sunday = date(2024, 12, 29) + timedelta(weeks=week)
        write(Path(f"snapshots/catalogue-{sunday}.json"), sunday)
    write(Path("catalogue.json"), LAST_DAY)
