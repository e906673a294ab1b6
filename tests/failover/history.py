"""What the clients recorded, and the checks on it. Run by itself, it tests that each kind of fault is noticed."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from dataclasses import dataclass, replace

# A writer's number, and the message's among that writer's.
Message = tuple[int, int]


@dataclass(frozen=True)
class Unit:
    """A unit of work, or a call outside one. Its outcome is `ok`, `failed` (2003) or `unknown` (2549).

    A non-durable subscriber also has `reconnected`, for the first message after a break, which may be from before it.
    """

    time: float
    outcome: str
    messages: tuple[Message, ...]


def parse(text: str) -> list[Unit]:
    units = []
    for line in text.splitlines():
        time, _, outcome, *words = line.split()
        pairs = (word.split(":") for word in words)
        units.append(Unit(float(time), outcome, tuple((int(writer), int(number)) for writer, number in pairs)))
    return units


def check_queue(puts: list[Unit], gets: list[Unit]) -> list[str]:
    """The faults in what the one reader of a queue saw, in order, before it left the queue empty."""
    faults = []
    outcomes = {message: unit.outcome for unit in puts for message in unit.messages}
    last_seen: dict[Message, int] = {}
    for at, unit in enumerate(gets):
        for message in unit.messages:
            earlier = last_seen.get(message)
            # Only a unit that spans a break can see a message twice, and that one fails.
            if (
                earlier is not None
                and gets[earlier].outcome != "failed"
                and (earlier == at or gets[earlier].outcome == "ok")
            ):
                faults.append(f"doubled: {message}")
            if outcomes.get(message, "failed") == "failed":
                faults.append(f"never put: {message}")
            last_seen[message] = at

    taken = [
        it for at, unit in enumerate(gets) for it in unit.messages if last_seen[it] == at and unit.outcome != "failed"
    ]
    arrived = set(taken)
    due = {message for message, outcome in outcomes.items() if outcome == "ok"} | last_seen.keys()
    faults += [f"lost: {message}" for message in sorted(due - arrived)]
    faults += [f"put in part: {it.messages}" for it in puts if len({each in arrived for each in it.messages}) > 1]
    for at, unit in enumerate(gets):
        if unit.outcome == "unknown" and len({last_seen[message] == at for message in unit.messages}) > 1:
            faults.append(f"got in part: {unit.messages}")

    # A put whose outcome is unknown may take effect after the next.
    highest: dict[int, int] = {}
    for writer, number in (message for message in taken if outcomes.get(message) == "ok"):
        if number < highest.get(writer, -1):
            faults.append(f"out of order: {(writer, number)}")
        highest[writer] = max(number, highest.get(writer, -1))
    return faults


def check_single_gets(puts: list[Unit], gets: list[Unit]) -> list[str]:
    """The same for one writer's messages, got outside syncpoint. A get that gave 2549 may have taken the next one."""
    seen = {message for unit in gets for message in unit.messages}
    committed = (unit for unit in puts if unit.outcome == "ok" or seen.intersection(unit.messages))
    queue = sorted(message for unit in committed for message in unit.messages)
    completed, next_at = [], 0
    for unit in gets:
        if not unit.messages and next_at < len(queue) and queue[next_at] not in seen:
            unit = replace(unit, messages=(queue[next_at],))
        if unit.messages:
            next_at = bisect_right(queue, unit.messages[-1])
        completed.append(unit)
    return check_queue(puts, completed)


def acknowledged_by_writer(puts: list[Unit]) -> dict[int, list[int]]:
    numbers = defaultdict(list)
    for writer, number in (message for unit in puts if unit.outcome == "ok" for message in unit.messages):
        numbers[writer].append(number)
    return dict(numbers)


def check_watcher(puts: list[Unit], gets: list[Unit]) -> list[str]:
    """The faults in what a non-durable subscriber saw of writers that each retain on a topic of their own.

    It misses nothing while it is connected. After a break it may skip ahead, or start with the last one again. It
    may also miss what was put before it subscribed and committed afterwards.
    """
    faults = []
    outcomes = {message: unit.outcome for unit in puts for message in unit.messages}
    acknowledged = acknowledged_by_writer(puts)
    unit_of = {message: at for at, unit in enumerate(puts) for message in unit.messages}
    latest: dict[int, int] = {}
    # What has come since the subscription was last made, and how much from each writer.
    seen: set[Message] = set()
    counts_by_writer: Counter[int] = Counter()
    for unit in gets:
        is_at_break = unit.outcome == "reconnected"
        for message in unit.messages:
            writer, number = message
            last, numbers = latest.get(writer, -1), acknowledged.get(writer, [])
            missed = numbers[bisect_right(numbers, last) : bisect_left(numbers, number)]
            units_missed = len({unit_of[writer, it] for it in missed})
            if outcomes.get(message, "failed") == "failed":
                faults.append(f"never put: {message}")
            elif message in seen and not is_at_break:
                faults.append(f"doubled: {message}")
            elif number < last and outcomes[message] == "ok":
                faults.append(f"out of order: {message}")
            elif (
                counts_by_writer[writer]
                and units_missed > (1 if counts_by_writer[writer] == 1 else 0)
                and not is_at_break
            ):
                faults.append(f"lost: {(writer, missed[0])}")
            seen.add(message)
            counts_by_writer[writer] += 1
            latest[writer] = max(number, last)
        if is_at_break:
            seen, counts_by_writer = set(), Counter()
    ends = ((writer, numbers[-1]) for writer, numbers in acknowledged.items())
    return faults + [f"lost: {end}" for end in ends if latest.get(end[0], -1) < end[1]]


def check_samples(puts: list[Unit], samples: list[Unit], near: set[int]) -> list[str]:
    """The faults in what was retained, each time that a subscriber asked, for those same writers.

    There is one publication of each, which never goes back and ends as the last. That of a `near` writer, which
    shares the subscriber's queue manager, is no older than what had been acknowledged when the subscriber asked.
    """
    faults = []
    outcomes = {message: unit.outcome for unit in puts for message in unit.messages}
    acknowledged = acknowledged_by_writer(puts)
    to_come = sorted((unit for unit in puts if unit.outcome == "ok"), key=lambda unit: -unit.time)
    least: dict[int, int] = {}
    for sample in (unit for unit in samples if unit.outcome == "ok"):
        while to_come and to_come[-1].time < sample.time:
            writer, number = to_come.pop().messages[-1]
            if writer in near:
                least[writer] = max(number, least.get(writer, -1))
        counts = Counter(writer for writer, _ in sample.messages)
        faults += [f"not retained: writer {it} at {sample.time}" for it in acknowledged if counts[it] == 0]
        faults += [f"doubled: writer {it} at {sample.time}" for it, count in counts.items() if count > 1]
        for message in sample.messages:
            writer, number = message
            if outcomes.get(message, "failed") == "failed":
                faults.append(f"never put: {message}")
            elif number < least.get(writer, -1):
                faults.append(f"stale: {message} at {sample.time}")
            else:
                least[writer] = number
    last_sample = dict(samples[-1].messages)
    ends = ((writer, numbers[-1]) for writer, numbers in acknowledged.items())
    return faults + [f"not the last: {end}" for end in ends if last_sample.get(end[0], -1) < end[1]]


def summary(units: list[Unit]) -> str:
    counts = Counter(unit.outcome for unit in units)
    acknowledged = sum(len(unit.messages) for unit in units if unit.outcome == "ok")
    return f"{acknowledged} messages acknowledged; {counts['failed']} units gave 2003 and {counts['unknown']} gave 2549"


def test_the_checks() -> None:
    def units(text: str) -> list[Unit]:
        """The first is at time 0, the next at 1, and so on."""
        return parse("\n".join(f"{time} - {line}" for time, line in enumerate(text.split(","))))

    def expect(faults: list[str], kinds: set[str], history: str) -> None:
        assert {fault.split(":")[0] for fault in faults} == kinds, f"{history}: {faults}"

    puts = units("ok 1:0 1:1, unknown 1:2 1:3, failed 1:4, ok 1:5")
    for gets, expected in [
        ("ok 1:0 1:1 1:5", set()),
        ("failed 1:0 1:0, unknown 1:0 1:1, ok 1:0 1:1 1:5, unknown 1:2 1:3", set()),
        ("ok 1:0 1:1", {"lost"}),
        ("ok 1:0 1:1, failed 1:5", {"lost"}),
        ("ok 1:0 1:1 1:5, failed 1:2 1:3", {"lost"}),
        ("ok 1:0 1:1 1:5, ok 1:5", {"doubled"}),
        ("ok 1:0 1:1 1:5 1:5", {"doubled"}),
        ("ok 1:5 1:0 1:1", {"out of order"}),
        ("ok 1:0 1:1 1:4 1:5", {"never put"}),
        ("ok 1:0 1:1 1:2 1:5", {"put in part"}),
        ("unknown 1:0 1:1, ok 1:1 1:5", {"got in part"}),
    ]:
        expect(check_queue(puts, units(gets)), expected, gets)

    for gets, expected in [
        ("ok 1:0, unknown, ok 1:1, ok 1:5", set()),
        ("ok 1:0, unknown, ok 1:5", set()),
        ("unknown, unknown, ok 1:2, unknown, ok 1:5", set()),
        ("ok 1:0, ok 1:5", {"lost", "put in part"}),
        ("unknown, ok 1:0, ok 1:5", {"lost", "put in part"}),
        ("unknown, ok 1:5", {"lost", "put in part"}),
        ("ok 1:0, ok 1:1, unknown, ok 1:1, ok 1:5", {"doubled"}),
    ]:
        expect(check_single_gets(puts, units(gets)), expected, gets)

    puts = units("ok 2:0, ok 1:0, ok 1:1, unknown 1:2, failed 1:3, ok 1:4, ok 1:5")
    for gets, expected in [
        ("ok 2:0, ok 1:1, ok 1:4, ok 1:5", set()),
        ("ok 2:0, ok 1:0, reconnected 1:4, ok 2:0, ok 1:5", set()),
        ("ok 2:0, ok 1:0, reconnected 1:0, ok 1:1, ok 1:2, ok 1:4, ok 1:5", set()),
        ("ok 2:0, ok 1:4, ok 2:0, ok 1:5", {"doubled"}),
        ("ok 2:0, ok 1:4, ok 1:5, ok 1:4", {"doubled"}),
        ("ok 2:0, ok 1:0, ok 1:4, ok 1:5", set()),
        ("ok 2:0, ok 1:0, ok 1:5", {"lost"}),
        ("ok 2:0, ok 1:0, ok 1:1, ok 1:5", {"lost"}),
        ("ok 2:0, ok 1:4", {"lost"}),
        ("ok 1:4, ok 1:5", {"lost"}),
        ("ok 2:0, ok 1:4, reconnected 1:1, ok 1:5", {"out of order"}),
        ("ok 2:0, ok 1:3, ok 1:4, ok 1:5", {"never put"}),
    ]:
        expect(check_watcher(puts, units(gets)), expected, gets)

    for samples, near, expected in [
        ("ok 2:0 1:0, failed 1:1, ok 1:2 2:0, ok 2:0 1:5", {1, 2}, set()),
        ("ok 2:0 1:0, ok 2:0 1:0, ok 2:0 1:0, ok 2:0 1:0, ok 2:0 1:5", {2}, set()),
        ("ok 2:0 1:0, ok 2:0 1:0, ok 2:0 1:0, ok 2:0 1:0, ok 2:0 1:5", {1}, {"stale"}),
        ("ok 2:0 1:4, ok 2:0 1:1, ok 2:0 1:5", {2}, {"stale"}),
        ("ok 1:4, ok 2:0 1:5", {2}, {"not retained"}),
        ("ok 2:0 2:0 1:5", {2}, {"doubled"}),
        ("ok 2:0 1:3, ok 2:0 1:5", {2}, {"never put"}),
        ("ok 2:0 1:4", {2}, {"not the last"}),
    ]:
        expect(check_samples(puts, units(samples), near), expected, samples)


if __name__ == "__main__":
    test_the_checks()
