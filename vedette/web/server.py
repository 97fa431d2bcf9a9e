"""What Vedette's two servers share: a port served from a thread, and a project that follows its config."""

import socket
import threading
from typing import Any

import uvicorn
from starlette.types import ASGIApp

from vedette.config.load import ConfigFile
from vedette.core import logs
from vedette.core.clock import Clock
from vedette.db.database import Database, database_url
from vedette.db.project import Project

Address = tuple[str, int]
_MOST_CONNECTIONS = 100
_SECONDS_TO_FINISH = 5


class Follower:
    def __init__(self, file: ConfigFile, clock: Clock) -> None:
        self.project = Project(file, Database(database_url(file)), clock)

    def follow(self, file: ConfigFile) -> None:
        logs.hide(file.secrets)
        old, url = self.project, database_url(file)
        self.project = Project(file, old.database if old.database.url == url else Database(url), old.clock)
        if self.project.database is not old.database:
            old.database.close()

    def close(self) -> None:
        self.project.database.close()


class Listener:
    def __init__(self, address: Address) -> None:
        """Raises OSError, or TypeError for a host that cannot be a name."""
        self.address = host, _ = address
        is_v6 = ":" in host
        self.socket = socket.create_server(address, family=socket.AF_INET6 if is_v6 else socket.AF_INET)
        # Connections inherit this, and asyncio sets it only on sockets of its own. A body would wait 40 ms for an ACK.
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        self.url = f"http://{f'[{host}]' if is_v6 else host}:{self.socket.getsockname()[1]}"

    def serve(self, app: ASGIApp, name: str, **options: Any) -> None:
        config = uvicorn.Config(
            app,
            ws="none",
            loop="asyncio",
            lifespan="off",
            log_config=None,
            log_level="error",
            server_header=False,
            limit_concurrency=_MOST_CONNECTIONS,
            timeout_graceful_shutdown=_SECONDS_TO_FINISH,
            **options,
        )
        self._server = uvicorn.Server(config)
        self._thread = threading.Thread(target=self._server.run, args=([self.socket],), name=name, daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._server.should_exit = True
        self._thread.join()
