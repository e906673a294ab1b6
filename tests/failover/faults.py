"""The ways in which a leader is brought down. Each returns with every node running and connected again."""

import random
import time
from collections.abc import Callable
from signal import SIGCONT, SIGKILL, SIGSTOP, SIGTERM

from machines import GROUP_PORT, Group, Node, wait_for

Fault = Callable[[Group, Node], None]


def pause_at_random() -> None:
    time.sleep(random.uniform(0, 0.5))


def kill(group: Group, leader: Node) -> None:
    leader.end(SIGKILL)
    group.await_active(group.others(leader))
    pause_at_random()
    leader.start()


def pause(group: Group, leader: Node) -> None:
    leader.signal(SIGSTOP)
    group.await_active(group.others(leader))
    pause_at_random()
    leader.signal(SIGCONT)


def lose_disk(group: Group, leader: Node) -> None:
    leader.end(SIGKILL)
    leader.wipe()
    leader.start()


def kill_all(group: Group, _: Node) -> None:
    """Kills the neighbour as well as the nodes."""
    machines = [*group.nodes, group.neighbour]
    for node in random.sample(machines, len(machines)):
        node.end(SIGKILL)
    for node in random.sample(machines, len(machines)):
        node.start()


def kill_with_a_replica_behind(group: Group, leader: Node) -> None:
    behind = random.choice(group.others(leader))
    behind.end(SIGKILL)
    time.sleep(random.uniform(0.2, 2))
    leader.end(SIGKILL)
    behind.start()
    group.await_active(group.others(leader))
    leader.start()


def hand_over(group: Group, leader: Node) -> None:
    # It is refused if the successor has just fallen behind, and the failovers are counted by their terms.
    random.choice(group.nodes).command("group", "handover", random.choice(group.others(leader)).name)


def stop(_: Group, leader: Node) -> None:
    assert leader.end(SIGTERM) == 0, "a node did not stop cleanly"
    leader.start()


def await_replacement(group: Group, leader: Node) -> None:
    group.await_active(group.others(leader))
    wait_for("a leader that is cut off to drop its clients", lambda: not leader.is_serving())
    pause_at_random()


def heal(group: Group) -> None:
    for node in group.nodes:
        node.heal()


def partition(group: Group, leader: Node) -> None:
    """Cuts the leader off from the replicas, while the clients can still reach it."""
    for other in group.others(leader):
        leader.drop(f"ip saddr {other.host}")
        other.drop(f"ip saddr {leader.host}")
    await_replacement(group, leader)
    heal(group)


def drop_replies(group: Group, leader: Node) -> None:
    """The leader's last entries reach the replicas, and their answers do not reach it."""
    leader.drop(f"tcp sport {GROUP_PORT}")
    await_replacement(group, leader)
    heal(group)


def drop_all_packets(group: Group, leader: Node) -> None:
    """Cuts the leader off from everyone, so that the clients must time out by themselves."""
    leader.drop("meta l4proto tcp")
    await_replacement(group, leader)
    time.sleep(random.choice([0, 8]))
    heal(group)


def lose_packets(group: Group, leader: Node) -> None:
    for node in group.nodes:
        node.drop(f"numgen random mod 100 < {random.choice([2, 10, 25])}")
    time.sleep(random.uniform(0.5, 2))
    kill(group, leader)
    heal(group)


ANYWHERE: list[Fault] = [kill, pause, lose_disk, hand_over, kill_with_a_replica_behind, stop, kill_all]
IN_NAMESPACES: list[Fault] = [*ANYWHERE, partition, drop_replies, drop_all_packets, lose_packets]
