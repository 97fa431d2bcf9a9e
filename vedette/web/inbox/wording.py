"""The engine words its remedies for a shell. In the inbox they name its pages and buttons."""

import re

from vedette.operations.manage.wording import plain

_DEEDS = {
    "retry": ("retries it", "press Retry under Operations"),
    "acknowledge": ("acknowledges it", "press Acknowledge under Operations"),
    "resume": ("resumes it", "press Resume"),
    "resolve": ("decides about it", "decide under Decisions"),
    "runs continue": ("continues, restarts or cancels it", "press Continue under Operations"),
}
_PAGES = {"status": "Operations", "alerts": "Alerts", "explain": "Items"}
_DEED = re.compile(
    rf"(?:(?P<wait>until|after) |(?P<first>Run |Use )|run |use |(?<=, ))`vedette (?P<command>{'|'.join(_DEEDS)})\b"
    r"(?P<options>[^`]*)`(?P<more>, `restart` or `cancel`| with [^.]*)?"
)
_NO_PAGE = re.compile(r" `vedette (?:feedback|backfills)` lists [^.]*\.")
_PAGE = re.compile(rf"`vedette ({'|'.join(_PAGES)})`")


def for_the_inbox(message: str, *, is_admin: bool) -> str:
    """An admin still reads of the keys and commands that no page stands in for, since those are theirs to use."""
    said = _PAGE.sub(lambda found: f"the page {_PAGES[found[1]]}", _DEED.sub(_deed, _NO_PAGE.sub("", message)))
    said = re.sub(r"(?:^|(?<=\. ))the page(?= [A-Z])", "The page", said)
    return said if is_admin else plain(said)


def _deed(found: re.Match[str]) -> str:
    done, to_do = _DEEDS[found["command"]]
    if found["wait"]:
        return f"{found['wait']} someone {done}"
    if found["options"].endswith("--drop") or found["more"] == " with --drop":
        to_do = "press Drop under Operations"
    return to_do[0].upper() + to_do[1:] if found["first"] else to_do
