"""Removes the parameters that only say where a visitor came from."""

from fnmatch import fnmatchcase

_TRACKING_PARAMETERS = ["utm_*", "fbclid", "gclid", "dclid", "msclkid", "yclid", "igshid", "mc_cid", "mc_eid", "_hs*"]


def strip_tracking(url: str, more_parameters: list[str]) -> str:
    """Works on the text as it is: an id is opaque, so the rest of it must not be normalised."""
    address, hash_mark, fragment = url.partition("#")
    path, _, query = address.partition("?")
    if not query:
        return url
    patterns = [pattern.lower() for pattern in (*_TRACKING_PARAMETERS, *more_parameters)]
    kept = [
        pair for pair in query.split("&") if not any(fnmatchcase(pair.partition("=")[0].lower(), p) for p in patterns)
    ]
    return f"{path}{'?' if kept else ''}{'&'.join(kept)}{hash_mark}{fragment}"
