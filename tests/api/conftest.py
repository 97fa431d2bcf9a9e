import socket
import warnings

import pytest

from tests.support.api import price_page


@pytest.fixture(autouse=True)
def _no_unlisted_fields():
    """Pydantic only warns of an answer that it could not cut down to its model."""
    with warnings.catch_warnings():
        warnings.filterwarnings("error", "Pydantic serializer")
        yield


@pytest.fixture
def shop(site):
    site.routes["/kettle"] = price_page(80)
    return site


@pytest.fixture
def open_ports(monkeypatch):
    """From now on no name resolves, and this process connects only to the ports of 127.0.0.1 that are added here."""
    ports, connect, resolve = set(), socket.socket.connect, socket.getaddrinfo

    def resolve_loopback(host, *arguments, **options):
        if host not in ("127.0.0.1", b"127.0.0.1"):
            raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")
        return resolve(host, *arguments, **options)

    def connect_to_own(own, address):
        if address not in {("127.0.0.1", port) for port in ports}:
            raise ConnectionRefusedError
        return connect(own, address)

    def refuse(*_):
        raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")

    monkeypatch.setattr(socket, "getaddrinfo", resolve_loopback)
    monkeypatch.setattr(socket.socket, "connect", connect_to_own)
    for owner, names in {socket: "gethostbyname gethostbyaddr", socket.socket: "connect_ex sendto"}.items():
        for name in names.split():
            monkeypatch.setattr(owner, name, refuse)
    # Some of Apprise's services connect through libraries in C.
    monkeypatch.setattr("vedette.destinations.apprise.destination.AppriseDestination._service", lambda _: None)
    return ports
