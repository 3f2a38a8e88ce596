"""Whom to fire at, and what to do at close range."""

from __future__ import annotations

from functools import partial

from navalgame.computer.health import HARMLESS, Harm, Health, after
from navalgame.computer.matchups import blow_met_by, open_reactions
from navalgame.computer.plot import Piece, Plot
from navalgame.core.machine import question
from navalgame.core.orders import Attack, Done, Fire, Order, React
from navalgame.mechanics.close_range import IGNORE, attacks
from navalgame.mechanics.gunnery import why_cannot_fire

AimedShot = tuple[Piece, Harm]
_TARGETS_TRIED = 6  # the most promising, each of which the admiral follows up
_SHOT_KEPT = 0.15  # of an average ship's value: what a last torpedo is worth keeping for a better target


def shots_of(plot: Plot, piece: Piece) -> list[AimedShot]:
    """Gives its shots that could do some damage."""
    waters, kind = plot.tables.waters, piece.kind
    return [
        (foe, harm)
        for foe in plot.fleets[1 - piece.side]
        if waters.ranges[foe.spot - piece.spot] <= kind.reach
        and (harm := piece.shot_at(foe)) is not HARMLESS
        and waters.sees(piece.spot, foe.spot, plot.screens)
        and foe.ship.ship.id not in piece.ship.fired_at
    ]


def best_shot(plot: Plot, piece: Piece) -> float:
    """Gives the worth of its gunfire in the coming Gunnery phase."""
    if not plot.gunnery_follows or plot.state.rules.evasion.gives_up_fire(piece.ship.engaged):
        return 0.0
    return max([foe.health.costs[harm] for foe, harm in shots_of(plot, piece)], default=0.0)


def _shot_worth(plot: Plot, shot: AimedShot, health: Health | None = None) -> float:
    """Where damage takes effect at once (rule 10.2), a shot may also spoil that of an enemy who has yet to fire."""
    (foe, harm), state = shot, plot.state
    health = health or foe.health
    worth = health.costs[harm]
    if state.rules.gunfire == "in-turn" and state.decision and foe.ship.side in state.decision.progress.sides:
        reply = (
            0.0 if why_cannot_fire(state, foe.ship) else max([t.health.costs[h] for t, h in shots_of(plot, foe)] or [0])
        )
        worth += reply * (health.guns - after(health, harm).guns)
    return worth


def _guns_ready(plot: Plot, most: int) -> list[tuple[Piece, list[AimedShot]]]:
    """Gives ships with a shot at an enemy not yet doomed. Those with least choice fire first, for the rest to see."""
    ready = []
    for piece in plot.fleets[plot.side]:
        if (plot.state.rules.split_fire or not piece.ship.fired) and why_cannot_fire(plot.state, piece.ship) is None:
            if shots := [shot for shot in shots_of(plot, piece) if shot[0].ship.points_left > 0]:
                ready.append((piece, shots))
            if len(ready) == most:
                break
    return sorted(ready, key=lambda entry: len(entry[1]))


def fire_at_nearest(plot: Plot) -> Order:
    ranges = plot.tables.waters.ranges
    for piece, shots in _guns_ready(plot, 1):
        return Fire(piece.ship.id, min(shots, key=lambda shot: ranges[shot[0].spot - piece.spot])[0].ship.id)
    return Done()


def fire_for_most(plot: Plot) -> Order:
    for piece, shots in _guns_ready(plot, 4):
        return Fire(piece.ship.id, max(shots, key=partial(_shot_worth, plot))[0].ship.id)
    return Done()


def fire_together(plot: Plot) -> Order:
    """Tries each target for the first ship, with the others following it up as best they can."""
    ready = _guns_ready(plot, 8)
    if not ready:
        return Done()

    def worth(first: AimedShot) -> float:
        healths: dict[Piece, Health] = {}
        total = 0.0
        for shots in [first], *[shots for _, shots in ready[1:]]:
            foe, harm = max(shots, key=lambda shot: _shot_worth(plot, shot, healths.get(shot[0])))
            health = healths.get(foe, foe.health)
            total += _shot_worth(plot, (foe, harm), health)
            healths[foe] = after(health, harm)
        return total

    piece, shots = ready[0]
    best = sorted(shots, key=partial(_shot_worth, plot), reverse=True)[:_TARGETS_TRIED]
    return Fire(piece.ship.id, max(best, key=worth)[0].ship.id)


def outcomes(plot: Plot, attack: Attack) -> dict[React, float]:
    """Gives the worth of an attack to the attacker, for each way in which its target may meet it (rule 7.2)."""
    state, attacker, target = plot.state, plot.piece(attack.ship), plot.piece(attack.target)
    assert state.decision is not None
    forgone = best_shot(plot, target)
    if target.ship.side in state.decision.progress.sides:  # it could yet make an attack of its own
        own = [_plain_worth(plot, other) for other in attacks(state, target.ship)]
        forgone = max([forgone, *[0.6 * worth for worth in own]])
    worths = {}
    for reaction in open_reactions(state, attack):
        _, hit, back, silences = blow_met_by(state, attack, reaction)
        kept = 0.0 if silences else after(target.health, hit).guns
        worths[reaction] = target.health.costs[hit] - attacker.health.costs[back] + forgone * (1 - kept)
    return worths


def _plain_worth(plot: Plot, attack: Attack) -> float:
    return plot.piece(attack.target).health.costs[blow_met_by(plot.state, attack, IGNORE).hit]


def attack_if_worth_it(plot: Plot, wary: bool) -> Order:
    """A wary player expects the target's best reaction; a rash one expects none."""

    def worth(attack: Attack) -> float:
        piece = plot.piece(attack.ship)
        forgone = best_shot(plot, piece) if plot.attack_costs_fire else 0.0
        if not wary:
            return _plain_worth(plot, attack) - forgone / 2
        last_shot = piece.ship.shots_left(attack.weapon) == 1 and not plot.last_turn
        reserve = _SHOT_KEPT * min(plot.tables.unit, plot.piece(attack.target).ship.ship.value) * last_shot
        return min(outcomes(plot, attack).values()) - forgone - reserve

    open_now = [order for order in question(plot.state).legal(plot.state) if isinstance(order, Attack)]
    gain, attack = max([(worth(order), order) for order in open_now], key=lambda entry: entry[0])
    return attack if gain > 0 else Done()


def react(plot: Plot, wary: bool) -> React:
    """A rash player strikes back whenever it can."""
    assert plot.state.decision is not None and plot.state.decision.progress.attack is not None
    worths = outcomes(plot, plot.state.decision.progress.attack)
    return min(worths, key=lambda reaction: (not wary and not reaction.weapon, worths[reaction]))
