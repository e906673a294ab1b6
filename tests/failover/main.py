"""Brings down a group's leader again and again under load, and checks what the clients recorded."""

import argparse
import contextlib
import itertools
import os
import random
import re
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import faults
import history
import roles
from machines import TIMEOUT_SECONDS, Group, wait_for
from roles import READERS, SAMPLERS, WORKERS, WRITERS, Role


class Clients:
    def __init__(self, program: Path, group: Group) -> None:
        self.program, self.group = program, group
        self.running: dict[Role, subprocess.Popen[bytes]] = {}

    def path(self, role: Role) -> Path:
        return self.group.folder / f"{role.name}.history"

    def number(self, role: Role) -> int:
        return list(self.running).index(role)

    def units(self, role: Role) -> list[history.Unit]:
        return history.parse(self.path(role).read_text())

    def start(self, *starting: Role) -> None:
        for role in starting:
            name, places = (
                ("FAR", self.group.neighbour.address()) if role.is_far else ("QM1", self.group.connection_list())
            )
            settings = {
                "MQ_CONNECT_TYPE": "CLIENT",
                "MQSERVER": f"TEST/TCP/{places}",
                "OPENMQI_PASSWORD_PROTECTION": "optional",
            }
            words = [str(self.program), name, role.action, role.target, str(len(self.running)), str(role.pause_ms)]
            with open(self.path(role), "wb") as file:
                self.running[role] = subprocess.Popen(words, env=settings, stdout=file)

    def finish(self, *finishing: Role) -> None:
        for role in finishing:
            assert self.running[role].wait(TIMEOUT_SECONDS) == 0, f"the {role.name} failed"

    def stop(self, *stopping: Role) -> None:
        for role in stopping:
            self.running[role].terminate()
        self.finish(*stopping)

    def await_lines(self, wanted: Iterable[tuple[Role, str]], from_now: bool) -> None:
        """Waits until each of these roles has written something that matches its pattern."""
        pending = [(role, pattern, self.path(role).stat().st_size if from_now else 0) for role, pattern in wanted]

        def has_written(role: Role, pattern: str, start: int) -> bool:
            assert self.running[role].poll() is None, f"the {role.name} failed"
            with open(self.path(role), "rb") as file:
                file.seek(start)
                return re.search(pattern.encode(), file.read()) is not None

        def is_done() -> bool:
            pending[:] = [it for it in pending if not has_written(*it)]
            return not pending

        try:
            wait_for("the clients", is_done)
        except TimeoutError:
            raise TimeoutError(f"timed out waiting for {[(role.name, it) for role, it, _ in pending]}") from None

    def await_progress(self) -> None:
        """Waits until every worker has had a unit of work acknowledged."""
        self.await_lines(((role, " ok ") for role in WORKERS), from_now=True)

    def await_first_arrivals(self) -> None:
        wanted = ((reader, f" {self.number(source)}:") for reader in READERS for source in reader.sources)
        self.await_lines(wanted, from_now=False)

    def await_last_arrivals(self) -> None:
        """Waits for the readers to have what the writers put last. The checks say more about what does not come."""
        last = {source: self.units(source)[-1].messages[-1] for source in (*WRITERS, *roles.ANNOUNCERS)}
        readers = (*READERS, *SAMPLERS)
        wanted = [(reader, rf" {last[it][0]}:{last[it][1]}\s") for reader in readers for it in reader.sources]
        # After a long run a reader may be far behind, so the wait goes on for as long as any gets something.
        earlier = None
        while earlier != (sizes := [self.path(reader).stat().st_size for reader in READERS]):
            earlier = sizes
            with contextlib.suppress(TimeoutError):
                self.await_lines(wanted, from_now=False)
                return

    def close(self) -> None:
        for process in self.running.values():
            process.kill()
            process.wait()


def cause_failovers(group: Group, clients: Clients, wanted: int) -> tuple[Counter[str], list[float]]:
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


def define_objects(group: Group) -> None:
    leader, neighbour = group.await_health()[0], group.await_active([group.neighbour])
    for node, own, other, addresses, objects in [
        (leader, "QM1", "FAR", neighbour.address(), roles.GROUP_OBJECTS),
        (neighbour, "FAR", "QM1", group.connection_list(), roles.NEIGHBOUR_OBJECTS),
    ]:
        script = roles.COMMON_OBJECTS.format(own=own, other=other, addresses=addresses) + objects
        for done in [
            node.command("user", "add", "tester", "-g", "mqm", text="tester"),
            node.command("runmqsc", text=script),
        ]:
            assert done.returncode == 0, done.stdout + done.stderr
    proxies = "DISPLAY SUB(*) SUBTYPE(PROXY) TOPICSTR"
    wait_for(
        "the hierarchy to form",
        lambda: all("news/#" in node.command("runmqsc", text=proxies).stdout for node in (leader, neighbour)),
    )


def faults_seen_by(reader: Role, clients: Clients, units: dict[Role, list[history.Unit]]) -> list[str]:
    puts, gets = [unit for source in reader.sources for unit in units[source]], units[reader]
    if reader.action == "sample":
        near = {clients.number(source) for source in reader.sources if source.is_far == reader.is_far}
        return history.check_samples(puts, gets, near)
    checks = {"get": history.check_single_gets, "watch": history.check_watcher}
    return checks.get(reader.action, history.check_queue)(puts, gets)


def exercise(group: Group, clients: Clients, failovers: int, limit: float | None) -> list[str]:
    group.start()
    define_objects(group)
    clients.start(roles.LOADER, *roles.ANNOUNCERS)
    clients.finish(roles.LOADER, *roles.ANNOUNCERS)
    clients.start(*READERS, *WRITERS)
    clients.await_first_arrivals()
    clients.start(*SAMPLERS)
    clients.await_progress()
    counts, kills = cause_failovers(group, clients, failovers)
    clients.stop(*WRITERS)
    clients.await_last_arrivals()
    clients.stop(*READERS, *SAMPLERS)
    clients.start(roles.UNLOADER)
    clients.finish(roles.UNLOADER)

    units = {role: clients.units(role) for role in clients.running}
    readers = [role for role in units if role.sources]
    found = [f"{reader.name}: {fault}" for reader in readers for fault in faults_seen_by(reader, clients, units)]
    # A channel tries again only once a second, so those that wait for one are not timed.
    timed = [role for role in WORKERS if not role.needs_channel()]
    waits = [max(each) for each in zip(*(outages(units[role], kills) for role in timed))]
    snapshots = sum(log.read_text().count("a snapshot of") for log in group.folder.glob("*.log"))
    print(f"{counts.total()} failovers:", ", ".join(f"{count} {name}" for name, count in counts.items()))
    print("puts:", history.summary([unit for role in WRITERS for unit in units[role]]))
    print("gets:", history.summary([unit for role in READERS for unit in units[role]]))
    print(f"samples of what is retained: {sum(len(units[role]) for role in SAMPLERS)}")
    print(f"snapshots installed: {snapshots}")
    print(
        f"seconds from a kill until the group's clients work: median {statistics.median(waits):.2f}, longest {max(waits):.2f}"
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
    history.test_the_checks()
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
