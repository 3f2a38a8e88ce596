"""Which of a player's modifiers apply to a roll, and what they do to it (rule 10.3)."""

from bisect import bisect_right
from collections.abc import Iterable
from functools import cached_property

from attrs import evolve, frozen

from navalgame.core.modifier import NOT, PASSING_WORDS, ModifiedRoll, Modifier, Span
from navalgame.core.parts.situation import Circumstance, Situation
from navalgame.core.position import ShipState
from navalgame.core.scenario import Ship
from navalgame.core.strikes import Adjustment, Pool


@frozen(cache_hash=True)
class Modifiers:
    listed: tuple[Modifier, ...] = ()
    rule: str = "10.3"

    @cached_property
    def heeds(self) -> frozenset[Circumstance]:
        """The circumstances that any of them asks about."""
        asked: dict[Circumstance, bool] = {
            "aspect": any(each.aspect for each in self.listed),
            "moved": bool(self._runs[1:]),
            "turn": any(each.turns for each in self.listed),
            "condition": bool(self._passing_words),
        }
        return frozenset(circumstance for circumstance, is_asked in asked.items() if is_asked)

    def alike_turn(self, turn: int) -> int:
        """Gives the first turn that no modifier can tell from this one, so that tables of odds stay small."""
        return self._turns[bisect_right(self._turns, turn) - 1]

    def alike_run(self, entered: int) -> int:
        """Gives the fewest cells entered that no modifier can tell from this many."""
        return self._runs[bisect_right(self._runs, entered) - 1]

    def condition(self, ship: ShipState) -> tuple[str, ...]:
        """Gives the passing words that are true of the ship now, of those that any modifier asks about."""
        truths = zip(PASSING_WORDS, (ship.aground, not ship.fit, ship.on_fire), strict=True)
        return tuple([word for word, true in truths if true and word in self._passing_words])

    def applied(self, pool: Pool, roll: ModifiedRoll, situation: Situation, weapon: str = "guns") -> Pool:
        """Gives the pool with the dice of every modifier that holds, and with its faces read as they say."""
        held = [each for each in self.listed if each.roll == roll and _holds(each, situation, weapon)]
        if not held:
            return pool
        add = sum([each.add for each in held])
        scores = tuple([pool.scores[min(5, max(0, face + add))] for face in range(6)])
        return evolve(pool, scores=scores, modifiers=tuple([Adjustment(m.name, m.dice, m.add) for m in held]))

    @cached_property
    def _passing_words(self) -> frozenset[str]:
        return frozenset(word for each in self.listed for word in each.words if word in PASSING_WORDS)

    @cached_property
    def _turns(self) -> list[int]:
        return _starts(each.turns for each in self.listed)

    @cached_property
    def _runs(self) -> list[int]:
        return _starts(span for each in self.listed for span in (each.attacker_moved, each.target_moved))


def _starts(spans: Iterable[Span | None]) -> list[int]:
    """Gives the first number of each stretch that lies wholly inside or wholly outside every span."""
    return sorted({0, *(start for span in spans if span for start in (span[0], span[1] + 1))})


def _holds(modifier: Modifier, situation: Situation, weapon: str) -> bool:
    return (
        _within(situation.range, modifier.range)
        and _within(situation.turn, modifier.turns)
        and _within(situation.attacker_moved, modifier.attacker_moved)
        and _within(situation.target_moved, modifier.target_moved)
        and modifier.aspect in (None, "beam" if situation.on_beam else "end-on")
        and (not modifier.weapon or weapon.removesuffix("-slow") in modifier.weapon)
        and _all_true(modifier.attacker, situation.attacker, situation.attacker_condition)
        and _all_true(modifier.target, situation.target, situation.target_condition)
    )


def _within(number: int | None, span: Span | None) -> bool:
    return span is None or (number is not None and span[0] <= number <= span[1])


def _all_true(words: tuple[str, ...], ship: Ship, condition: tuple[str, ...]) -> bool:
    true = *ship.traits, *condition, *(("fort",) if ship.fort else ())
    return all((word.removeprefix(NOT) in true) != word.startswith(NOT) for word in words)
