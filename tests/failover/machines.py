"""Three nodes, on loopback or each in a network namespace of its own, a neighbour, and what can be done to them."""

import json
import os
import secrets
import shutil
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

T = TypeVar("T")

TIMEOUT_SECONDS = 90
CLIENT_PORT, GROUP_PORT = 1414, 9414


def wait_for(what: str, look: Callable[[], T | None]) -> T:
    limit = time.monotonic() + TIMEOUT_SECONDS
    while not (found := look()):
        if time.monotonic() > limit:
            raise TimeoutError(f"timed out waiting for {what}")
        time.sleep(0.02)
    return found


def run(*command: str) -> None:
    subprocess.run(command, check=True)


class Node:
    def __init__(self, group: "Group", name: str, host: str) -> None:
        self.group, self.name, self.host = group, name, host
        self.data = group.folder / name
        self.server: subprocess.Popen[bytes] | None = None
        # A process that holds its namespace, and the command prefix that runs a command there.
        self.holder: subprocess.Popen[bytes] | None = None
        self.inside: list[str] = []

    def create_namespace(self) -> None:
        holder = self.holder = subprocess.Popen(["unshare", "--net", "sleep", "infinity"])
        own = os.readlink("/proc/self/ns/net")
        wait_for("a namespace", lambda: os.readlink(f"/proc/{holder.pid}/ns/net") != own)
        self.inside = ["nsenter", "--target", str(holder.pid), "--net"]
        run("ip", "link", "add", f"to-{self.name}", "type", "veth", "peer", "name", "eth0", "netns", str(holder.pid))
        run("ip", "link", "set", f"to-{self.name}", "master", "switch", "up")
        run(*self.inside, "ip", "address", "add", f"{self.host}/24", "dev", "eth0")
        run(*self.inside, "ip", "link", "set", "eth0", "up")

    def drop(self, rule: str) -> None:
        """Drops the packets that arrive and match."""
        chain = "add table inet faults; add chain inet faults in { type filter hook input priority 0; }"
        run(*self.inside, "nft", f"{chain}; add rule inet faults in {rule} drop")

    def heal(self) -> None:
        if self.inside:
            run(*self.inside, "nft", "flush ruleset")

    def command(self, *arguments: str, text: str = "") -> subprocess.CompletedProcess[str]:
        words = [str(self.group.program), *arguments]
        return subprocess.run(
            words, env={"MQ_DATA_PATH": str(self.data)}, input=text, capture_output=True, text=True, check=False
        )

    def arguments(self) -> list[str]:
        peers = ",".join(f"{node.name}={node.host}:{GROUP_PORT}" for node in self.group.nodes)
        return ["QM1", "--node", self.name, "--peers", peers, "--group-key", str(self.group.folder / "key")]

    def address(self) -> str:
        return f"{self.host}({CLIENT_PORT})"

    def start(self) -> None:
        serve = [str(self.group.program), "serve", *self.arguments(), "--listen", f"{self.host}:{CLIENT_PORT}"]
        with open(self.group.folder / f"{self.name}.log", "ab") as log:
            settings = {"MQ_DATA_PATH": str(self.data), "PATH": os.environ["PATH"]}
            self.server = subprocess.Popen(self.inside + serve, env=settings, stderr=log)

    def signal(self, number: int) -> None:
        assert self.server and self.server.poll() is None, f"node {self.name} ended by itself"
        self.server.send_signal(number)

    def end(self, number: int) -> int:
        self.signal(number)
        server, self.server = self.server, None
        assert server
        return server.wait()

    def wipe(self) -> None:
        shutil.rmtree(self.data)

    def report(self) -> dict[str, Any]:
        assert not self.server or self.server.poll() is None, f"node {self.name} ended by itself"
        report: dict[str, Any] = json.loads(self.command("group", "status", "--json").stdout or "{}")
        return report

    def is_serving(self) -> bool:
        return '"running"' in self.command("status", "--json").stdout


class Neighbour(Node):
    """An ordinary queue manager, which runs where the clients do."""

    def arguments(self) -> list[str]:
        return ["FAR"]


class Group:
    """With namespaces, this process must have one of its own, which is where the switch and the clients are."""

    def __init__(self, prefix: Path, folder: Path, has_namespaces: bool) -> None:
        self.program, self.folder, self.has_namespaces = prefix / "bin/openmqi", folder, has_namespaces
        # Loopback addresses of its own let it use fixed ports beside another run.
        network = "192.0.2" if has_namespaces else f"127.{1 + secrets.randbelow(254)}.{secrets.randbelow(256)}"
        self.nodes = [Node(self, name, f"{network}.{number}") for number, name in enumerate("abc", 1)]
        self.neighbour = Neighbour(self, "far", f"{network}.254")
        (folder / "key").write_text(secrets.token_hex(32))

    def start(self) -> None:
        if self.has_namespaces:
            run("ip", "link", "set", "lo", "up")
            run("ip", "link", "add", "switch", "up", "type", "bridge")
            run("ip", "address", "add", "192.0.2.254/24", "dev", "switch")
            for node in self.nodes:
                node.create_namespace()
        for node in [*self.nodes, self.neighbour]:
            node.start()

    def close(self) -> None:
        for process in [it for node in [*self.nodes, self.neighbour] for it in (node.server, node.holder) if it]:
            process.kill()
            process.wait()

    def connection_list(self) -> str:
        return ",".join(node.address() for node in self.nodes)

    def others(self, node: Node) -> list[Node]:
        return [other for other in self.nodes if other is not node]

    def await_active(self, among: list[Node]) -> Node:
        return wait_for("an active node", lambda: next((node for node in among if node.is_serving()), None))

    def await_health(self) -> tuple[Node, int]:
        """Waits until all three are in sync, and gives the active one and its term."""

        def look() -> tuple[Node, int] | None:
            reports = [(node, node.report()) for node in self.nodes]
            for node, report in reports:
                if report.get("role") == "Active" and [it["inSync"] for it in report["nodes"]] == [True] * 3:
                    is_agreed = all(
                        other.get("term") == report["term"] and other["role"] != "Unknown" for _, other in reports
                    )
                    return (node, report["term"]) if is_agreed else None
            return None

        return wait_for("every node to be in sync", look)
