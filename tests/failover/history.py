"""What the clients recorded, and the judgement of it. Run by itself, it checks that each kind of fault is noticed."""

from collections import Counter
from dataclasses import dataclass

# A writer's number, and the message's among that writer's.
Message = tuple[int, int]


@dataclass(frozen=True)
class Unit:
    """A unit of work, or a put outside one. Its outcome is `ok`, `failed` (2003) or `unknown` (2549)."""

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


def judge(puts: list[Unit], gets: list[Unit]) -> list[str]:
    """The faults in what the one reader of a queue saw, in order, before it left the queue empty."""
    faults = []
    fate = {message: unit.outcome for unit in puts for message in unit.messages}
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
            if fate.get(message, "failed") == "failed":
                faults.append(f"never put: {message}")
            last_seen[message] = at

    taken = [
        it for at, unit in enumerate(gets) for it in unit.messages if last_seen[it] == at and unit.outcome != "failed"
    ]
    arrived = set(taken)
    due = {message for message, outcome in fate.items() if outcome == "ok"} | last_seen.keys()
    faults += [f"lost: {message}" for message in sorted(due - arrived)]
    faults += [f"put in part: {it.messages}" for it in puts if len({each in arrived for each in it.messages}) > 1]
    for at, unit in enumerate(gets):
        if unit.outcome == "unknown" and len({last_seen[message] == at for message in unit.messages}) > 1:
            faults.append(f"got in part: {unit.messages}")

    # A put whose outcome is unknown may take effect after the next.
    highest: dict[int, int] = {}
    for writer, number in (message for message in taken if fate.get(message) == "ok"):
        if number < highest.get(writer, -1):
            faults.append(f"out of order: {(writer, number)}")
        highest[writer] = max(number, highest.get(writer, -1))
    return faults


def tally(units: list[Unit]) -> str:
    counts = Counter(unit.outcome for unit in units)
    acknowledged = sum(len(unit.messages) for unit in units if unit.outcome == "ok")
    return f"{acknowledged} messages acknowledged; {counts['failed']} units gave 2003 and {counts['unknown']} gave 2549"


def check_the_judge() -> None:
    def units(text: str) -> list[Unit]:
        return parse("\n".join(f"0 - {line}" for line in text.split(",")))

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
        found = {fault.split(":")[0] for fault in judge(puts, units(gets))}
        assert found == expected, f"{gets}: {found}"


if __name__ == "__main__":
    check_the_judge()
