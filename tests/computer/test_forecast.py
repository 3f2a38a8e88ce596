"""The computer's forecasts, held against what `play` then does under random house rules."""

from math import sqrt
from random import Random
from statistics import fmean, pstdev

import pytest
from attrs import evolve

from navalgame import Player
from navalgame.computer.aims import Aims
from navalgame.computer.forecast import forecast
from navalgame.computer.helmsman import options
from navalgame.computer.plot import Plot
from navalgame.computer.salvoes import shots_of
from navalgame.computer.temper import CAPTAIN
from navalgame.core.dice import SeededDice
from navalgame.core.events import Damaged, Grounded, PhaseBegan
from navalgame.core.orders import Fire, Move, React
from navalgame.files.scenario_reader import scenario_from
from navalgame.grid.layouts import GRIDS
from navalgame.mechanics.helm import Helm
from navalgame.mechanics.odds import order_odds
from navalgame.mechanics.play import begin, legal_orders, play
from navalgame.rulesets import RULE_SETS, unstarted
from tests.battles import fighting_order, random_document, random_game, random_options

ROLLS = 120


def decisions(rules, games):
    """Each state of some random games under random house rules, with the order that was given in it."""
    for seed in range(games):
        random = Random(f"{rules} {seed}")
        game = random_game(seed, rules, list(GRIDS)[seed % len(GRIDS)], random_options(rules, random, 0.5))
        while (state := game.state).decision and state.position.turn <= 4:
            text = fighting_order(game, random)
            yield state, next(order for order in legal_orders(state) if str(order) == text)
            game.play(text)


def own_events(state, order, seed):
    """What the order brings about before another phase begins."""
    events = play(state, order, SeededDice(seed))[1]
    return events[: next((n for n, event in enumerate(events) if isinstance(event, PhaseBegan)), None)]


def assert_close(expected, samples):
    assert abs(fmean(samples) - expected) <= 4.5 * pstdev(samples) / sqrt(len(samples)) + 0.1


@pytest.mark.parametrize("rules", RULE_SETS)
def test_the_damage_and_groundings_that_it_expects_are_what_the_dice_give(rules):
    checked = set()
    for number, (state, order) in enumerate(decisions(rules, 6)):
        if isinstance(order, Move):
            route = Helm(state, state.position.ships[order.ship]).route(order.steps)
            if bool(route.rams) == bool(route.mines or route.shoals):
                continue
        elif not isinstance(order, Fire | React) or number % 3:
            continue
        expected = forecast(state, order)
        plays = [own_events(state, order, seed) for seed in range(ROLLS)]
        for ship, damage in expected.damage.items():
            left = state.position.ships[ship].points_left
            taken = [sum(e.amount for e in events if isinstance(e, Damaged) and e.ship == ship) for events in plays]
            assert_close(damage, [min(left, amount) for amount in taken])
        assert_close(expected.aground, [any(isinstance(event, Grounded) for event in events) for events in plays])
        checked.add(type(order))
    assert checked >= {Fire, Move}


@pytest.mark.parametrize("rules", RULE_SETS)
def test_it_sees_the_shots_that_are_legal_at_their_odds_and_weighs_only_legal_moves(rules):
    shots = 0
    for state, _ in decisions(rules, 9):
        plot, legal = Plot.of(state), set(legal_orders(state))
        if state.decision.kind == "fire":
            for shot in (order for order in legal if isinstance(order, Fire)):
                expected = forecast(state, shot).damage.get(shot.target, 0)
                assert expected == pytest.approx(order_odds(state, shot)[shot.target].expected, abs=0.01)
                shots += 1
            for piece in (plot.piece(order.ship) for order in legal if isinstance(order, Fire)):
                assert {Fire(piece.ship.id, foe.ship.id) for foe, _ in shots_of(plot, piece)} <= legal
        elif state.decision.kind == "move":
            waiting = [piece for piece in plot.fleets[plot.side] if not piece.settled]
            assert {piece.ship.id for piece in waiting} == {order.ship for order in legal if isinstance(order, Move)}
            weighed = options(plot, waiting[0], Aims(plot, plot.side, CAPTAIN))
            assert {option.order(waiting[0]) for option in weighed} <= legal
    assert shots > 20


@pytest.mark.parametrize("rules", RULE_SETS)
def test_it_plays_the_phases_out_in_the_order_of_real_play(rules):
    for seed in range(6):
        random = Random(seed)
        game = random_game(seed, rules, "hex", random_options(rules, random, 0.7))
        foreseen = Plot.of(game.state).coming_phases
        while game.state.decision:
            game.play(random.choice(game.legal()))
        phases = [event.phase for _, event, _ in game.record.walk() if isinstance(event, PhaseBegan)]
        following = phases[phases.index("movement") + 1 :]
        assert following[: len(foreseen) + 1] == [*foreseen, "movement"][: len(following)]


@pytest.mark.parametrize("rules", ["riverine", "dreadnought"])
def test_its_tables_follow_guns_that_heed_the_aspect_the_runs_and_the_turn(rules, monkeypatch):
    def with_modifiers(self, situation):
        extra = 2 * situation.on_beam + situation.attacker_moved + 3 * situation.target_moved + situation.turn
        return [evolve(v, hit=evolve(v.hit, terms=(*v.hit.terms, ("guns", extra)))) for v in volleys(self, situation)]

    plain = RULE_SETS[rules].rules({})
    volleys, shots = type(plain.guns).volleys, 0
    monkeypatch.setattr(type(plain.guns), "volleys", with_modifiers)
    heeding = evolve(plain, heeds=frozenset({"aspect", "moved", "turn"}))
    for seed in range(6):
        dice, ensign = SeededDice(seed), Player("ensign", seed)
        state, _ = begin(evolve(unstarted(scenario_from(random_document(seed, rules, "hex"), "")), rules=heeding), dice)
        while state.decision:
            for shot in (order for order in legal_orders(state) if isinstance(order, Fire)):
                expected = forecast(state, shot).damage.get(shot.target, 0)
                assert expected == pytest.approx(order_odds(state, shot)[shot.target].expected, abs=0.01)
                shots += 1
            state, _ = play(state, ensign.decide(state), dice)
    assert shots > 20
