"""Refuses a member's rule, selector, path or schedule that could keep a worker from everyone else's watches."""

import math
import re

from vedette.core.errors import BadField
from vedette.operations.manage.store import Settings

_LONGEST_RULE, _LONGEST_SELECTOR = 1000, 300
_STRING = re.compile(r"""[rRbB]{0,2}(?:"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')""")
# Each takes a time in proportion to its input, and gives nothing longer.
_CHEAP = {"contains", "startsWith", "endsWith", "matches", "size", "lowerAscii", "upperAscii", "trim", "substring"}
_CHEAP |= {"double", "int", "uint", "string", "bool", "type", "timestamp", "duration", "abs", "min", "max", "sum"}
_LOOP = re.compile(r"\b(?:all|exists|exists_one|existsOne|map|filter)\s*\(")
_MATCHES = re.compile(rf"\bmatches\s*\(\s*(?:({_STRING.pattern})\s*\))?")
_MOST_REPEATS = 1000
_SEARCHING_STEP = re.compile(r"(?<=[^\s>+~,(])(?:\s*~\s*|\s+)(?=[^\s>+~,)])")
_COSTLY_PSEUDO_CLASS = re.compile(r"(?i):(?!(not|is)\([^(),]*\)|nth-[a-z-]+\([\dn+ -]+\))[^\s:]*\(")
_MOST_SEARCHING_STEPS = 3
_STEP = r'(?:[A-Za-z_]\w*|"[^"\\]+")'
_PLAIN_PATH = re.compile(rf"{_STEP}(?:\.{_STEP}|\[\d{{1,4}}\]){{0,10}}")
_MOST_RECIPIENTS = 10


def refuse_costly(given: Settings) -> None:
    """Of the fields of any input."""
    for field, rule in (("where", given.get("where")), ("stop.when", (given.get("stop") or {}).get("when"))):
        if rule and (fault := _fault_of_rule(rule)):
            raise BadField(field, fault)
    if (selector := given.get("select")) and _is_costly_selector(selector):
        raise BadField("select", "This selector could take too long. Name the part by its id or class, as `#price`.")
    for field in ("key", "records"):
        if given.get(field) and not _PLAIN_PATH.fullmatch(given[field]):
            raise BadField(field, 'Write names and dots, such as data.items, and an odd name as "order-id".')
    if given.get("cron") and not given["cron"].split()[0].isdecimal():
        raise BadField("cron", "A briefing goes out at most once an hour. Give one minute, such as `0 8 * * *`.")
    if len(given.get("to") or ()) > _MOST_RECIPIENTS:
        raise BadField("to", f"Give at most {_MOST_RECIPIENTS} recipients.")


def _fault_of_rule(rule: str) -> str | None:
    import cel  # slow, so only a watch with a rule pays for it

    if len(rule) > _LONGEST_RULE:
        return f"A rule has at most {_LONGEST_RULE:,} characters."
    try:
        used = [name for name in cel.compile(rule).functions() if name[0].isalpha()]
    except ValueError:
        return None  # the check of its settings says what is wrong
    if other := [name for name in used if name not in _CHEAP]:
        return f"`{other[0]}` is not available. Use one of: {', '.join(sorted(_CHEAP))}."
    if "//" in _STRING.sub("", rule):  # it could hide what the checks below look for
        return "Write the rule without comments."
    if loop := _LOOP.search(rule):
        inside = _STRING.sub("", rule[loop.end() :])
        if _LOOP.search(rule, loop.end()) or re.search(r"\b(item|previous)\b", _up_to_closing(inside)):
            return "A rule may loop over one list, using only its entries, as `item.tags.exists(t, t == 1)`."
    for pattern in _MATCHES.findall(rule):
        if not pattern or re.search(r"(?<!\\)(\\\\)*\\[xXuU0-7]", pattern):
            return 'Give `matches` a pattern that is written out in quotes, as `item.title.matches("(?i)outage")`.'
        counts = (max(map(int, re.findall("[0-9]+", each)), default=1) for each in re.findall(r"\{[^{}]*\}", pattern))
        if math.prod(count or 1 for count in counts) > _MOST_REPEATS:
            return "The pattern repeats too much. Use `+` or `*` in place of large counts in braces."
    return None


def _up_to_closing(code: str) -> str:
    depth = 1
    for place, character in enumerate(code):
        if not (depth := depth + (character == "(") - (character == ")")):
            return code[:place]
    return code


def _is_costly_selector(selector: str) -> bool:
    """Each step that searches upwards or sideways multiplies the work."""
    bare = re.sub(r"\\.|\[[^\]]*\]", "x", selector)
    if len(selector) > _LONGEST_SELECTOR or _COSTLY_PSEUDO_CLASS.search(bare):
        return True
    return "/*" in bare or any(len(_SEARCHING_STEP.findall(each)) > _MOST_SEARCHING_STEPS for each in bare.split(","))
