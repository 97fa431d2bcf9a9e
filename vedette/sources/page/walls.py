"""Recognises what a server sends with 200 in place of a page: a bot check, a consent wall, a login or an error."""

import re
from enum import Enum
from urllib.parse import urlsplit

from selectolax.lexbor import LexborHTMLParser, LexborNode

from vedette.core.patterns import lazy_pattern
from vedette.core.text import one_line
from vedette.sources.html_marks import MARKS

LONGEST_WALL = 2500  # characters. A longer text is about such things, and not one of them
_LONGEST_ERROR = 1000
_OPENING_LINES, _LONGEST_HEADING = 2, 200


class Wall(Enum):
    BOT_CHECK = "a bot check", "Vedette does not get round one. Ask the site for access, or watch its feed or API."
    CONSENT = "a consent wall", "Give its cookie in `headers:`, or accept it with `render: true` and `steps:`."
    LOGIN = "a sign-in page", "Check the credentials in `headers:`, or log in with `render: true` and `steps:`."
    ERROR = "an error page", "It will be tried again, and counts as the page if it stays for a day."


def _any_of(*phrases: str) -> re.Pattern[str]:
    return lazy_pattern("|".join(phrases), re.IGNORECASE)


def _heading(*phrases: str) -> re.Pattern[str]:
    """A whole heading, apart from an apology, a status code and the site's name."""
    lead = r"(?:(?:oops|whoops|sorry|error|http|fehler|erreur|[45]\d\d)\W+)*"
    return lazy_pattern(rf"(?:^|[|–—] | - ){lead}(?:{'|'.join(phrases)})(?:\W*$|[.!:,…(|–—]| [-|–—(])", re.IGNORECASE)


_BOT_MARKUP = (
    "#challenge-form,#challenge-running,#challenge-error-text,#px-captcha,#captcha-container,#anubis_challenge,"
    "iframe[src*='captcha-delivery'],iframe[src*='_Incapsula_'],form[action*='validateCaptcha']"
)
_BOT_HEADING = _heading(
    "just a moment|one moment,? please|attention required|pardon our interruption|access denied|request blocked",
    r"(?:robot|bot|browser|security|human) (?:check|verification)|captcha|are you (?:a )?(?:robot|human)\??",
    "(?:checking|verifying) your browser|verify(?:ing)? (?:that )?you(?: are|'re) (?:a )?human|nur einen moment",
)
_BOT_WORDS = _any_of(
    r"(?:verif\w+|confirm\w*|prove|sure)(?: that)? you(?: are|['’]re) (?:a human|human|not a (?:ro)?bot)",
    "are you a robot|not a robot|checking your browser|checking if the site connection is secure|unusual traffic",
    "enable javascript and cookies|complete the (?:security check|captcha)|press (?:&|and) hold|you have been blocked",
    "dass sie (?:ein mensch|kein roboter)|(?:êtes (?:un )?humain|pas un robot)|(?:eres humano|no eres un robot)",
    "ロボットではありません|人間であることを|人机验证",
    "verifying your browser|requested url was rejected|solve the (?:puzzle|captcha|challenge)",
)
_BOT_WIDGET = ".cf-turnstile,.h-captcha,.g-recaptcha"
_OWN_FORM = "form:not(header *,nav *,aside *,footer *)"
_FIELD = "textarea,select,input:not([type=hidden],[type=submit])"
_CONSENT_HEADING = _heading(
    r"before you continue(?: to [\w ]+)?|we (?:value|care about|respect) your privacy",
    "(?:cookie )?consent(?: required)?",
    r"(?:we use|this (?:web)?site uses) cookies|bevor sie [\w ]*(?:weitergehen|fortfahren)|avant de continuer",
)
_CONSENT_WORDS = _any_of(
    "cookie|consent|einwillig|zustimmung|consentement|consentimiento|クッキー",
    r"privacy (?:choices|settings|preferences)|we and our (?:\d+ )?partners|personali[sz]ed ad|werbung und tracking",
)
_ACCEPTS = _any_of(r"\b(?:accept|agree|allow|akzeptier|zustimm|einwillig|einverstanden|acept|accett)", "同意")
_ERROR_HEADING = _heading(
    r"(?:error|fehler|erreur)(?: [45]\d\d)?|[45]\d\d(?: error)?|(?:(?:this |the )?page |file )?not found|forbidden",
    "(?:internal |application |database )?(?:server )?error|an? (?:unexpected |internal )?error (?:has )?occurred",
    "bad (?:gateway|request)|gateway time-?out|too many requests|something (?:went|has gone) wrong",
    "(?:service|(?:web)?site|page|server)(?: is)?(?: temporarily| currently)? (?:unavailable|not available)",
    "temporarily unavailable|(?:(?:this |the )?site (?:is )?)?(?:down for|under(?:going)?) (?:scheduled )?maintenance",
    "we(?:['’]ll| will) be (?:right )?back(?: soon| shortly)?|error establishing a database connection",
    "(?:this|that|the) page (?:could not|cannot|can['’]t) be found|(?:this|that) page does(?: not|n['’]t) exist",
    "seite nicht gefunden|wartungsarbeiten|ein fehler ist aufgetreten|page (?:introuvable|non trouvée)",
    "une erreur est survenue|página no encontrada",
    "ページが見つかりません|(?:ただいま)?メンテナンス中(?:です)?|エラーが発生しました",
)
_ERROR_WORDS = _any_of(
    "technical (?:difficult|problem|issue)|problem with th(?:e|is) (?:service|(?:web)?site)",
    r"(?:critical|fatal|unexpected|internal) error|uncaught \w*(?:exception|error)|traceback \(most recent",
    "(?:can|could)(?:n?['’]t| ?not) (?:seem to )?find (?:that|this|the) page|being rate.limited|too many requests",
    "unavailable (?:for|due to) (?:scheduled )?maintenance",
)
_SIGNS_UP = _any_of(r"sign.?up|regist|create|join|enrol")
_ORDERS = _any_of(_SIGNS_UP.pattern, r"\b(?:buy|book|order|reserve|apply|add to)\b")
_STATUS = _any_of(r"\b(?:status|uptime|operational)\b")


def plain_wall(tree: LexborHTMLParser, url: str, title: str, text: str) -> Wall | None:
    """One that says what it is, so that even a first poll can tell."""
    if len(text) > LONGEST_WALL:
        return None
    if tree.css_first(_BOT_MARKUP):
        return Wall.BOT_CHECK
    if (urlsplit(url).hostname or "").startswith("consent."):
        return Wall.CONSENT
    wall = wall_by_heading(title, text)
    # A short page may open with its cookie banner, so the words must be the page's own heading.
    own = [title, *(node.text(strip=True) for node in tree.css("h1")[:1])]
    return None if wall == Wall.CONSENT and not any(map(_CONSENT_HEADING.search, own)) else wall


def wall_by_heading(title: str, text: str) -> Wall | None:
    headings = [title, *(MARKS.sub("", line).strip()[:_LONGEST_HEADING] for line in text.splitlines()[:_OPENING_LINES])]
    if any(map(_BOT_HEADING.search, headings)):
        return Wall.BOT_CHECK
    if any(map(_CONSENT_HEADING.search, headings)):
        return Wall.CONSENT
    return Wall.ERROR if len(text) <= _LONGEST_ERROR and any(map(_ERROR_HEADING.search, headings)) else None


def tells_its_state(tree: LexborHTMLParser, title: str, former: str) -> bool:
    """It has the heading that it had, or is a status page. "Unavailable" is then its news, and no fault."""
    heading = tree.css_first("h1")
    is_kept = heading is not None and one_line(heading.text()) == former.partition("\n")[0]
    return is_kept or bool(_STATUS.search(title) or _STATUS.search(former[:_LONGEST_HEADING]))


def likely_wall(tree: LexborHTMLParser, text: str, former: str) -> Wall | None:
    """For a text that has taken the place of `former`. Alone these signs mean little: many pages have a banner."""
    if len(text) > LONGEST_WALL:
        return None
    has_check = tree.css_first(_BOT_WIDGET) or (_BOT_WORDS.search(text) and not _BOT_WORDS.search(former))
    if has_check and not _guards_a_form(tree):
        return Wall.BOT_CHECK
    if _CONSENT_WORDS.search(text) and _ACCEPTS.search(text) and tree.css_first("button,input[type=submit],form"):
        about = sum(len(line) for line in text.splitlines() if _CONSENT_WORDS.search(line) and line not in former)
        if 3 * about >= len(text):
            return Wall.CONSENT
    if any(map(_signs_in, tree.css(_OWN_FORM))):
        return Wall.LOGIN
    is_error = len(text) <= _LONGEST_ERROR and _ERROR_WORDS.search(text) and not _ERROR_WORDS.search(former)
    return Wall.ERROR if is_error else None


def _guards_a_form(tree: LexborHTMLParser) -> bool:
    """A form that books or buys may have a captcha. That of a bot check asks for its answer at most."""
    forms = tree.css(_OWN_FORM)
    return any(len(form.css(_FIELD)) > 1 or _ORDERS.search(_button(form)) for form in forms)


def _signs_in(form: LexborNode) -> bool:
    passwords = form.css("input[type=password]")
    is_new = len(passwords) > 1 or _SIGNS_UP.search(_button(form))
    return bool(passwords) and not is_new


def _button(form: LexborNode) -> str:
    button = form.css_first("button:not([type=button]),input[type=submit]")
    return f"{button.text()} {button.attributes.get('value') or ''}" if button else ""
