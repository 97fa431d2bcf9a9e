"""The gate's reports as lines for a terminal."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from vedette.core.text import plural

if TYPE_CHECKING:
    from vedette.evaluators.gate.report import GateReport, PassageReport


def gate_lines(gate: GateReport | None) -> Iterator[str]:
    if gate is None:
        return
    if gate["open"]:
        yield f"The gate is open. {gate['why_open']}"
    if gate["skipped"] or not gate["open"]:
        money = "" if gate["saved_usd"] is None else f" and ${gate['saved_usd']:,.2f}"
        yield (
            f"The gate skipped {gate['skipped']:,} of {gate['skipped'] + gate['asked']:,}, "
            f"which saved about {plural(gate['calls_saved'], 'call')}{money}."
        )
    if gate["skipped"] and (recall := gate["recall"]):
        yield (
            f"Estimated recall {recall['estimate']:.2f} (95% interval {recall['low']:.2f} to {recall['high']:.2f}; "
            f"{gate['wanted_recall']:g} wanted). Of {plural(gate['audits'], 'audit')}, "
            f"{gate['matches_in_audits']:,} matched."
        )
    if gate["warning"]:
        yield f"Warning: {gate['warning']}"


def passage_lines(passage: PassageReport | None) -> Iterator[str]:
    if passage is None:
        return
    if passage["score"] is None:
        yield "The gate was open."
    elif passage["audit"]:
        yield f"An audit: the gate scored it {passage['score']:.2f}, drawn at a chance of {passage['chance']:.0%}."
    elif passage["chance"] == 1:
        yield f"The gate scored it {passage['score']:.2f}, and let it through."
