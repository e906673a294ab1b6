"""Brings down a group's leader again and again under load, and judges what the clients recorded."""

import argparse
import itertools
import os
import random
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import faults
import history
from machines import PATIENCE_SECONDS, Group, wait_for

OBJECTS = """
DEFINE QLOCAL(IN) MAXDEPTH(9999999)
DEFINE QLOCAL(OUT) MAXDEPTH(9999999)
DEFINE QLOCAL(HOLD)
DEFINE TOPIC(NEWS) TOPICSTR('news')
DEFINE SUB(FOLLOWER) TOPICOBJ(NEWS) DESTCLAS(MANAGED)
DEFINE CHANNEL(TEST) CHLTYPE(SVRCONN)
SET CHLAUTH(TEST) TYPE(BLOCKUSER) USERLIST(nobody)
ALTER QMGR PLAINPWD(YES)
"""
# In the order in which they can be drained.
WORKERS = ["writer", "putter", "publisher", "relay", "reader", "subscriber"]
# Each queue's reader, and those whose messages reach it.
QUEUES = {
    "relay": ["writer", "putter"],
    "reader": ["writer", "putter"],
    "subscriber": ["publisher"],
    "unloader": ["loader"],
}


class Clients:
    def __init__(self, program: Path, group: Group) -> None:
        self.program, self.group = program, group
        self.running: dict[str, subprocess.Popen[bytes]] = {}

    def path(self, role: str) -> Path:
        return self.group.folder / f"{role}.history"

    def start(self, role: str) -> None:
        settings = {
            "MQ_CONNECT_TYPE": "CLIENT",
            "MQSERVER": f"TEST/TCP/{self.group.connection_list()}",
            "OPENMQI_PASSWORD_PROTECTION": "optional",
        }
        with open(self.path(role), "wb") as file:
            self.running[role] = subprocess.Popen(
                [self.program, role, str(len(self.running))], env=settings, stdout=file
            )

    def finish(self, role: str) -> None:
        assert self.running[role].wait(PATIENCE_SECONDS) == 0, f"the {role} failed"

    def await_progress(self) -> None:
        """Waits until every worker has had a unit of work acknowledged."""
        sizes = {role: self.path(role).stat().st_size for role in WORKERS}

        def has_moved(role: str) -> bool:
            assert self.running[role].poll() is None, f"the {role} failed"
            with open(self.path(role), "rb") as file:
                file.seek(sizes[role])
                return b" ok " in file.read()

        wait_for("the clients to work", lambda: all(map(has_moved, WORKERS)))

    def close(self) -> None:
        for process in self.running.values():
            process.kill()
            process.wait()


def shake(group: Group, clients: Clients, wanted: int) -> tuple[Counter[str], list[float]]:
    """Gives how many failovers each fault caused, and the times of the plain kills."""
    kinds = faults.IN_NAMESPACES if group.has_namespaces else faults.ANYWHERE
    counts: Counter[str] = Counter()
    kills = []
    leader, term = group.await_health()
    for turn in itertools.count():
        if counts.total() == wanted:
            break
        fault = (
            kinds[turn]
            if turn < len(kinds)
            else random.choice([faults.kill, faults.partition, *kinds] if group.has_namespaces else kinds)
        )
        if fault is faults.kill:
            kills.append(time.monotonic())
        fault(group, leader)
        clients.await_progress()
        earlier, (leader, term) = term, group.await_health()
        counts[fault.__name__] += term > earlier
    return counts, kills


def outages(units: list[history.Unit], kills: list[float]) -> list[float]:
    """From each kill to the next acknowledgement. One within 0.2 s was already on its way, since no election is so quick."""
    return [next(it.time for it in units if it.outcome == "ok" and it.time > kill + 0.2) - kill for kill in kills]


def exercise(group: Group, clients: Clients, failovers: int, limit: float | None) -> list[str]:
    group.start()
    leader, _ = group.await_health()
    for done in [
        leader.command("runmqsc", text=OBJECTS),
        leader.command("user", "add", "tester", "-g", "mqm", text="tester"),
    ]:
        assert done.returncode == 0, done.stdout + done.stderr
    clients.start("loader")
    clients.finish("loader")
    for role in WORKERS:
        clients.start(role)
    clients.await_progress()
    counts, kills = shake(group, clients, failovers)
    for role in WORKERS:
        clients.running[role].terminate()
        clients.finish(role)
    clients.start("unloader")
    clients.finish("unloader")

    units = {role: history.parse(clients.path(role).read_text()) for role in clients.running}
    found = []
    for reader, writers in QUEUES.items():
        puts = [unit for writer in writers for unit in units[writer]]
        found += [f"{reader}: {fault}" for fault in history.judge(puts, units[reader])]
    waits = [max(each) for each in zip(*(outages(units[role], kills) for role in WORKERS))]
    snapshots = sum(log.read_text().count("a snapshot of") for log in group.folder.glob("*.log"))
    print(f"{counts.total()} failovers:", ", ".join(f"{count} {name}" for name, count in counts.items()))
    print("puts:", history.tally([unit for role in WORKERS[:3] for unit in units[role]]))
    print("gets:", history.tally([unit for role in WORKERS[3:] for unit in units[role]]))
    print(f"snapshots taken in: {snapshots}")
    print(
        f"seconds from a kill until all clients work: median {statistics.median(waits):.2f}, longest {max(waits):.2f}"
    )
    if limit and max(waits) > limit:
        found.append(f"a failover took more than {limit} seconds")
    return found


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("prefix", type=Path, help="an installed tree")
    parser.add_argument("client", type=Path, help="client.c, built against it")
    parser.add_argument("--failovers", type=int, default=len(faults.ANYWHERE))
    parser.add_argument("--namespaces", action="store_true", help="add partitions and loss; needs root, ip and nft")
    parser.add_argument(
        "--within", type=float, metavar="SECONDS", help="the longest that clients may wait after a kill"
    )
    options = parser.parse_args()
    history.check_the_judge()
    if options.namespaces and "IN_NAMESPACE" not in os.environ:
        os.execvpe(
            "unshare", ["unshare", "--net", sys.executable, "-B", *sys.argv], {**os.environ, "IN_NAMESPACE": "1"}
        )
    signal.signal(signal.SIGTERM, signal.default_int_handler)

    with tempfile.TemporaryDirectory(prefix="openmqi-failover-") as folder:
        group = Group(options.prefix.resolve(), Path(folder), options.namespaces)
        clients = Clients(options.client.resolve(), group)
        found = ["the test did not finish"]
        try:
            found = exercise(group, clients, options.failovers, options.within)
        finally:
            clients.close()
            group.close()
            for log in sorted(Path(folder).glob("*.log")) if found else []:
                print(f"--- {log.name}", *log.read_text().splitlines()[-40:], sep="\n")
    print(*found[:20] or ["nothing acknowledged was lost, doubled or reordered"], sep="\n")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
