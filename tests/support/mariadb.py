"""A real MariaDB server on loopback."""

import getpass
import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager

from tests.support.needs import absent
from tests.support.server import free_ports
from tests.support.workspace import eventually


@contextmanager
def running_mariadb():
    """Gives its port. `root` has no password."""
    program = shutil.which("mariadbd", path=f"{os.environ['PATH']}:/usr/sbin")
    if not program:
        absent("install mariadb-server")
    [port] = free_ports(1)

    def is_listening():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with tempfile.TemporaryDirectory(prefix="mariadb-", dir="/tmp") as folder:
        options = ["--no-defaults", f"--datadir={folder}", f"--user={getpass.getuser()}", "--innodb-log-file-size=8M"]
        install = ["mariadb-install-db", *options, "--auth-root-authentication-method=normal", "--skip-test-db"]
        subprocess.run([*install, "--skip-name-resolve"], check=True, capture_output=True)
        place = [f"--socket={folder}/socket", "--bind-address=127.0.0.1", f"--port={port}", "--skip-name-resolve"]
        process = subprocess.Popen([program, *options, *place, f"--log-error={folder}/log"])
        try:
            eventually(lambda: process.poll() is not None or is_listening())
            assert process.poll() is None, "mariadbd did not start"
            yield port
        finally:
            process.kill()
            process.wait()
