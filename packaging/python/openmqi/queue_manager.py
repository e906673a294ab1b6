"""A queue manager that lasts as long as a `with` block."""

from __future__ import annotations

import ctypes
import os
import re
import secrets
import subprocess
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

from openmqi.tree import EXECUTABLE, PREFIX

if TYPE_CHECKING:
    from typing import Self

MQCC_FAILED = 2
TIMEOUT_SECONDS = 60

# Each of these would connect a program to some other queue manager.
CONNECTION_VARIABLES = ("MQSERVER", "MQ_CONNECT_TYPE", "MQCCDTURL", "MQCHLLIB", "MQCHLTAB", "OPENMQI_EMBEDDED")


class Error(Exception):
    """A queue manager did not start, or a command failed."""


class QueueManager:
    """A new queue manager with the developer objects, in a temporary folder, listening on a free loopback port.

    Inside the block, the environment directs the local connections of this process and its children to it.
    """

    host = "127.0.0.1"
    channel = "DEV.APP.SVRCONN"
    user = "app"
    admin_channel = "DEV.ADMIN.SVRCONN"
    admin_user = "admin"
    port: int
    data_path: Path

    def __init__(self, name: str = "QM1") -> None:
        self.name = name
        self.password = secrets.token_hex(6)
        self.admin_password = secrets.token_hex(6)

    @property
    def connection_name(self) -> str:
        return f"{self.host}({self.port})"

    @property
    def mqserver(self) -> str:
        """The value of MQSERVER for a network client."""
        return f"{self.channel}/TCP/{self.connection_name}"

    @property
    def log(self) -> str:
        """What the queue manager has logged so far."""
        return self._log.read_text(errors="replace")

    def mqsc(self, commands: str) -> str:
        """Runs MQSC and returns the report. Raises `Error` if any command fails."""
        done = subprocess.run(
            [EXECUTABLE, "runmqsc", self.name],
            input=commands,
            env=self._environment(),
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            check=False,
        )
        if done.returncode != 0:
            raise Error(done.stdout + done.stderr)
        return done.stdout

    def __enter__(self) -> Self:
        with ExitStack() as undo:
            folder = Path(undo.enter_context(tempfile.TemporaryDirectory(prefix="openmqi.")))
            self.data_path, self._log = folder / "data", folder / "log"
            server = self._start()
            undo.callback(self._stop, server)
            self.port = self._await_port(server)
            for variable in ("MQ_DATA_PATH", *CONNECTION_VARIABLES):
                undo.callback(_restore, variable, os.environ.get(variable))
            self._point_environment_here()
            undo.callback(self._disconnect_thread)
            self._undo = undo.pop_all()
        return self

    def __exit__(self, *exception: object) -> None:
        self._undo.close()

    def _point_environment_here(self) -> None:
        for variable in CONNECTION_VARIABLES:
            os.environ.pop(variable, None)
        os.environ["MQ_DATA_PATH"] = str(self.data_path)

    def _disconnect_thread(self) -> None:
        """MQCONN gives a thread the connection that it has, so one left open would be given to the next test."""
        self._point_environment_here()
        library = ctypes.CDLL(str(PREFIX / "lib64" / "libmqm.so"))
        handle, completion, reason = ctypes.c_int32(), ctypes.c_int32(), ctypes.c_int32()
        results = [ctypes.byref(result) for result in (handle, completion, reason)]
        library.MQCONN(self.name.encode().ljust(48), *results)
        if completion.value != MQCC_FAILED:
            library.MQDISC(*results)

    def _environment(self) -> dict[str, str]:
        inherited = {name: value for name, value in os.environ.items() if name not in CONNECTION_VARIABLES}
        return {**inherited, "MQ_DATA_PATH": str(self.data_path)}

    def _start(self) -> subprocess.Popen[bytes]:
        passwords = {"MQ_APP_PASSWORD": self.password, "MQ_ADMIN_PASSWORD": self.admin_password}
        with self._log.open("wb") as log:
            return subprocess.Popen(
                [EXECUTABLE, "serve", self.name, "--dev", "--listen", f"{self.host}:0"],
                env={**self._environment(), **passwords},
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )

    def _await_port(self, server: subprocess.Popen[bytes]) -> int:
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while not (ready := re.search(r"listening on \S+:(\d+)\n.* is running", self.log, re.DOTALL)):
            if server.poll() is not None or time.monotonic() > deadline:
                raise Error(f"{self.name} did not start:\n{self.log}")
            time.sleep(0.005)
        return int(ready[1])

    def _stop(self, server: subprocess.Popen[bytes]) -> None:
        # After SIGTERM, a client that a test left connected might try to reconnect for half an hour.
        command = [str(EXECUTABLE), "endmqm", "-i", self.name]
        try:
            if server.poll() is None:
                subprocess.run(
                    command, env=self._environment(), capture_output=True, timeout=TIMEOUT_SECONDS, check=False
                )
        finally:
            server.kill()
            server.wait()


def _restore(variable: str, value: str | None) -> None:
    if value is None:
        os.environ.pop(variable, None)
    else:
        os.environ[variable] = value
