"""An attack as data. The roller, the odds, the dice trays and the computer all read the same values."""

from typing import Literal

from attrs import frozen

Scores = tuple[int, ...]  # what each face from 1 to 6 counts
FOURS_AND_SIXES: Scores = (0, 0, 0, 1, 1, 2)  # rules 4.2 and 5.2

Reason = Literal[
    "guns",
    "point-blank",
    "long-range",
    "rifle",
    "penetration",
    "range",
    "weapon",
    "damaged",
    "size",
    "ram-bow",
    "beam",
    "speed",
    "protection",
    "armour",
]
Glance = Literal["round-down", "round-up"]


def scoring_from(face: int) -> Scores:
    """One for this face or more."""
    return tuple(int(rolled >= face) for rolled in range(1, 7))


@frozen(cache_hash=True)
class Pool:
    """Dice rolled together."""

    terms: tuple[tuple[Reason, int], ...]  # where the dice come from; they add up to `dice`
    scores: Scores = FOURS_AND_SIXES
    explodes: bool = False  # each 6 adds a die

    @property
    def dice(self) -> int:
        return sum(dice for _, dice in self.terms)


@frozen(cache_hash=True)
class Volley:
    """One roll to hit and, if it scores, the roll to save."""

    hit: Pool
    save: Pool
    guns: tuple[int, ...] = ()  # the places, in the attacker's guns, of those that fire
    save_per_hit: bool = False  # the target rolls no more dice than there are hits (rule 6.3)
    multiplier: int = 1  # damage for each hit left (rule 4.4)
    recoil: int = 0  # damage to the attacker for each save too many (rule 5.5)
    critical_over: int | None = None  # more hits left than this are a critical hit (rule 5.4)
    glance: Glance | None = None  # damage to either ship is halved, and rounded this way (rule 7.3)

    def save_dice(self, hits: int) -> int:
        if hits == 0:
            return 0
        return min(hits, self.save.dice) if self.save_per_hit else self.save.dice

    def outcome(self, hits: int, saves: int) -> tuple[int, int, bool]:
        """Damage to the target, damage to the attacker, and whether to roll for a critical hit."""
        left = hits - saves
        damage, recoil = max(0, left) * self.multiplier, max(0, -left) * self.recoil
        if self.glance:
            up = self.glance == "round-up"
            damage, recoil = (damage + up) // 2, (recoil + up) // 2
        return damage, recoil, self.critical_over is not None and left > self.critical_over


@frozen
class Strike:
    """A shot, a ram or a close-range attack."""

    attacker: str
    target: str
    weapon: str  # guns, ram, ram-slow, spar, torpedo or light
    range: int
    volleys: tuple[Volley, ...]
