"""The cookies that servers set during one fetch. None is kept for the next."""

import httpx


class Cookies:
    """Most fetches are one request, so nothing is parsed until another follows."""

    def __init__(self) -> None:
        self._unread: list[tuple[httpx.URL, list[tuple[bytes, bytes]]]] = []
        self._jar: httpx.Cookies | None = None

    def note(self, url: httpx.URL, headers: list[tuple[bytes, bytes]]) -> None:
        self._unread.append((url, headers))

    def header_for(self, url: httpx.URL, configured: str) -> str:
        """A cookie that the server has just set replaces the configured one of its name."""
        while self._unread:
            origin, headers = self._unread.pop(0)
            self._jar = self._jar or httpx.Cookies()
            self._jar.extract_cookies(httpx.Response(200, headers=headers, request=httpx.Request("GET", origin)))
        if not self._jar:
            return configured
        own = httpx.Request("GET", url, cookies=self._jar).headers.get("cookie", "")
        pairs = filter(None, map(str.strip, f"{configured};{own}".split(";")))
        return "; ".join({pair.partition("=")[0]: pair for pair in pairs}.values())
