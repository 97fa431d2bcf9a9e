"""The credentials in a web address, which are no part of its identity."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any
from urllib.parse import unquote, unquote_plus

from vedette.config.values import without_credentials
from vedette.core.secrets import Secrets
from vedette.core.text import digest, index_key

MASK = "***"
_PARAMETER = re.compile(r"(?<=[?&;#])([\w.%\[\]-]+)=([^&#\s]+)")
_USER_PART = re.compile(r"(?<=://)([^/?#\s]*)@")
_VARIABLE = re.compile(r"\$\{(\w+)\}")
_MARKED = re.compile(r"\*\*\*[0-9a-f]{6}")
_WORD_BREAK = re.compile(r"(?<=[a-z])(?=[A-Z])|[\W_]+")
_SECRET_NAME = re.compile(
    r"(token|secret|passw(or)?d|pass_?(phrase|code|key)|credentials?|auth|authorization|cookie|signature|jwt"
    r"|(api|app|access|auth|private|secret|signing|licen[cs]e|subscription|feed|rss|session)_?key"
    r"|(access|auth|secret)_?code|sess(ion)?_?id|(^|_)(pass|pwd?|sig|bearer|hmac|otp|pin|tok))(_?\d+)?$"
)
# These are as often a country, a product or a column, so the value decides.
_DOUBTFUL_NAME = re.compile(r"(code|key|(^|_)(hash|ticket|session|sid|access|sign|k))$")
_NO_CREDENTIAL = re.compile(r".{,2}|[A-Z]{3,5}|(?i:true|false|none|yes)|.*\{\{.*", re.DOTALL)  # `token=BTC`, `auth=1`


def is_credential(name: str, value: str) -> bool:
    name = _words(name)
    if _NO_CREDENTIAL.fullmatch(value):
        return False
    if _SECRET_NAME.search(name):
        return True
    if name in ("code", "key"):
        return _looks_random(value)
    return bool(_DOUBTFUL_NAME.search(name)) and len(value) >= 16 and not _is_words(value)


def masked(text: str, mask: Callable[[str], str] = lambda _: MASK) -> str:
    """Hides the credentials among the parameters of any address in the text. A `${VAR}` is hidden already."""

    def hidden(found: re.Match[str]) -> str:
        name, value = found[1], unquote_plus(found[2])
        is_hidden = _VARIABLE.fullmatch(value) or _MARKED.fullmatch(value)
        return f"{name}={mask(value) if is_credential(name, value) and not is_hidden else masked(found[2], mask)}"

    return _PARAMETER.sub(hidden, text) if "=" in text else text


def shown_address(address: str, secrets: Secrets) -> str:
    return masked(without_credentials(secrets.redact(address)))


def address_in_items(address: str, secrets: Secrets) -> str:
    """It is part of their content, so it stays the same whether a credential is written out or is in a variable."""
    return hiding(own_secrets(address, secrets), secrets)(shown_address(address, secrets))


def hiding(own: Secrets, secrets: Secrets) -> Callable[[str], str]:
    """What turns an address's credentials into `***`, even where a variable's name or a mark stands for them."""
    names = {name for name, value in secrets.variables.items() if own.redact(value) == MASK}
    return lambda text: _VARIABLE.sub(
        lambda found: MASK if found[1] in names else found[0], _unmarked(own.redact(text))
    )


def scopes_of(addresses: Sequence[str], secrets: Secrets) -> dict[str, str]:
    """By address. Those that differ only in a credential are told apart by a mark."""
    shown = {address: shown_address(address, secrets) for address in addresses}
    uses = Counter(shown.values())
    return {url: index_key(scope if uses[scope] == 1 else _marked(scope, url)) for url, scope in shown.items()}


def without_marks(scope: str) -> str:
    """What two scopes share if their addresses differ only in credentials, however these are given."""

    def unnamed(found: re.Match[str]) -> str:
        return MASK if is_credential(found[1], MASK) else found[0]

    def unfilled(found: re.Match[str]) -> str:
        is_secret = _VARIABLE.fullmatch(found[2]) and is_credential(found[1], MASK)
        return f"{found[1]}={MASK}" if is_secret else found[0]

    scope = without_logins(_unmarked(scope))
    return masked(_VARIABLE.sub(unnamed, _PARAMETER.sub(unfilled, scope)))


def without_logins(text: str) -> str:
    return _USER_PART.sub("", text)


def _unmarked(text: str) -> str:
    return _MARKED.sub(MASK, text)


def mark_of(text: str) -> str:
    return MASK + digest(text)[:6]


def credentials_in(text: str) -> Iterator[tuple[str, str]]:
    """Each parameter's name and value, as they are written."""
    for name, value in _PARAMETER.findall(text):
        if _VARIABLE.fullmatch(value) or value.startswith(MASK):
            continue
        yield from [(name, value)] if is_credential(name, unquote_plus(value)) else credentials_in(value)


def own_secrets(address: str, secrets: Secrets, params: Mapping[str, Any] | None = None) -> Secrets:
    """The address's credentials, as its server may echo them. Each becomes `***`, whatever it is replaced by."""
    own = Secrets()
    given = [(name, value) for name, value in (params or {}).items() if is_credential(name, str(value))]
    for name, written in [*credentials_in(address), *given]:
        for value in {unquote(str(written)), unquote_plus(str(written))}:
            add_parameter(own, name, value)
    if found := _USER_PART.search(address):
        user, _, password = unquote(found[1]).partition(":")
        own.add(f"{user}:{password}@" if password else None, f"{MASK}@")
        own.add(password if _is_distinctive(password) else user if len(user) >= 20 and not password else None)
    for value in _secret_variables(address, secrets):
        own.add(value if _is_distinctive(value) else None)
    return own


def add_parameter(secrets: Secrets, name: str, value: str) -> None:
    """A value that could be an ordinary word is hidden only after its name."""
    if _is_distinctive(value):
        secrets.add(value)
    elif secrets.redact(value) == value:
        secrets.add(f"{name}={value}", f"{name}={MASK}")


def identity_of(value: Any, secrets: Secrets) -> Any:
    """An address, or JSON data of a request, as it stays when a credential in it is replaced."""
    if isinstance(value, dict):
        secret = {name for name, each in value.items() if isinstance(each, str) and is_credential(name, each)}
        return {name: identity_of(each, secrets) for name, each in value.items() if name not in secret}
    if isinstance(value, list):
        return [identity_of(each, secrets) for each in value]
    if not isinstance(value, str):
        return value
    for each in _secret_variables(value, secrets):
        value = value.replace(each, MASK)
    return masked(value)


def has_credentials(address: str, secrets: Secrets) -> bool:
    return bool(identity_of(without_credentials(address), secrets) != address)


def _secret_variables(text: str, secrets: Secrets) -> list[str]:
    """The values in the text that came from a variable with a name such as `FEED_TOKEN`."""
    return [
        value
        for name, value in secrets.variables.items()
        if value in text and "://" not in value and is_credential(name, value)
    ]


def _marked(scope: str, address: str) -> str:
    mark = mark_of(address)
    return scope.replace(MASK, mark, 1) if MASK in scope else scope.replace("://", f"://{mark}@", 1)


def _words(name: str) -> str:
    return _WORD_BREAK.sub("_", unquote(name)).strip("_").lower()


def _is_words(value: str) -> bool:
    return bool(re.fullmatch(r"[a-z]{1,14}([ _.-][a-z]{1,14})*|[A-Z]{1,14}([ _.-][A-Z]{1,14})*", value))


def _looks_random(value: str) -> bool:
    """Unlike `DE`, `switzerland`, `SKU-12345` or a bar code."""
    digits = sum(map(str.isdigit, value))
    if len(value) >= 16:
        return True
    if value != value.upper():
        return len(value) >= 6 if digits else len(value) >= 12 and value != value.lower()
    return len(value) > 10 and 0 < digits <= len(value) / 2


def _is_distinctive(value: str) -> bool:
    is_mixed = any(map(str.isdigit, value)) and not value.isdigit()
    return len(value) >= (8 if is_mixed else 12)
