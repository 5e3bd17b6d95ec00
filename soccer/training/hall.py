"""The hall of fame: former champions and the best challengers, who stay for as long as they are hard to beat."""

from dataclasses import dataclass

from soccer.training.brains import Genome


@dataclass(frozen=True)
class Famous:
    """`record` is the champion's recent score against it."""

    genome: Genome
    generation: int
    was_champion: bool
    record: float = 0.5


Hall = tuple[Famous, ...]


def admitted(hall: Hall, newcomer: Famous, size: int) -> Hall:
    """When it is full, the one that teaches least leaves, from whichever kind is more numerous."""
    members = list(hall)
    if all(newcomer.genome != famous.genome for famous in members):
        members.append(newcomer)
    while len(members) > size:
        champions = 2 * sum(famous.was_champion for famous in members) > len(members)
        members.remove(max((f for f in members if f.was_champion == champions), key=lambda famous: famous.record))
    return tuple(members)
