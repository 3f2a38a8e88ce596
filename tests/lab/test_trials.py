import csv
import io
import multiprocessing
from collections import Counter

import pytest
from attrs import evolve

from navalgame.core.events import Grounded, StrikeBegan
from navalgame.files.scenario_reader import scenario_from
from navalgame.grid.layouts import GRIDS
from navalgame.lab.comparison import Experiment
from navalgame.lab.findings import findings_json
from navalgame.lab.outcome import MECHANICS
from navalgame.lab.spreadsheet import as_text, csv_bytes
from navalgame.lab.trial import Trial
from navalgame.lab.workers import LabFailure, Workers, play_trials
from navalgame.rulesets import RULE_SETS
from tests.battles import random_document, scenario, ship

RANDOM = ("random", "random")


def duel(**keys):
    guns = {"guns": ["T H", "T H"], "tons": 400}
    return scenario(ship("red", "C3", "E", **guns), ship("blue", "F3", "W", **guns), turns=6, **keys)


def run(*trials, jobs=1):
    experiment = Experiment(*trials)
    for finished in play_trials(trials, jobs):
        experiment.add(*finished)
    return experiment


@pytest.mark.parametrize("rules", RULE_SETS)
def test_an_outcome_is_true_to_the_game_remade_from_it(rules):
    for seed, grid in enumerate([*GRIDS] * 3):
        trial = Trial(scenario_from(random_document(seed, rules, grid), "test"), RANDOM)
        outcome = trial.play(seed + 1)
        game = trial.remake(outcome)
        end, events = game.state.position, [event for entry in game.record.entries for event in entry.events]
        assert (outcome.points, outcome.turns, outcome.ending) == (end.result.points, end.turn, end.result.ending)
        assert end.result.winner == (None if outcome.winner is None else ("red", "blue")[outcome.winner])
        assert [fate[:3] for fate in outcome.fates] == [(s.status, s.at, s.damage) for s in end.ships.values()]
        counts, strikes = Counter(outcome.mechanics), [e.strike.weapon for e in events if isinstance(e, StrikeBegan)]
        assert set(counts) <= set(MECHANICS)
        assert counts["guns"] == strikes.count("guns")
        assert counts["ram"] == strikes.count("ram") + strikes.count("ram-slow")
        assert counts["aground"] == sum(isinstance(event, Grounded) for event in events)
        assert counts["sunk"] == outcome.ships_sunk


def test_any_number_of_jobs_gives_the_same_findings():
    trials = [Trial(duel(options=options), ("captain", "ensign"), 12) for options in ({}, {"turn_cost": 1})]
    alone, shared = run(*trials), run(*trials, jobs=2)
    assert findings_json(alone) == findings_json(shared)
    assert csv_bytes(alone) == csv_bytes(shared)
    assert findings_json(alone)["ships"] != findings_json(run(evolve(trials[0], seed=2)))["ships"]
    assert not multiprocessing.active_children()


def test_the_totals_add_up():
    summary = run(Trial(duel(), RANDOM, 40)).summaries[0]
    assert sum(share.count for share in (*summary.wins, summary.draws)) == summary.turns.total() == 40
    assert summary.sinkings.total() == summary.mechanics["sunk"].times > 0
    red, blue = summary.careers
    assert (red.dealt, blue.dealt) == (blue.damage, red.damage)


def test_a_rule_that_changes_nothing_shows_no_difference_and_a_real_one_does():
    same = run(*(Trial(duel(options=options), RANDOM, 30) for options in ({}, {"knots_per_cell": 4})))
    assert {(d.change, d.p_value) for d in same.differences()} == {(0, 1)}
    tough = run(*(Trial(duel(options=options), RANDOM, 60) for options in ({}, {"tons_per_point": [1, 1]})))
    sunk = tough.differences()[-1]
    assert (sunk.key, sunk.significant, sunk.means[1]) == ("sunk", True, 0)


def test_a_worker_that_dies_is_reported_and_the_rest_are_stopped():
    workers = Workers([Trial(duel(), RANDOM, 100_000)], jobs=2)
    multiprocessing.active_children()[0].kill()
    with pytest.raises(LabFailure, match="stopped from outside"):
        while not workers.finished:
            list(workers.collect(1))
    workers.stop()
    assert not multiprocessing.active_children()


def test_a_game_that_fails_is_named(monkeypatch):
    monkeypatch.setattr("navalgame.computer.Player.decide", lambda *_: 1 / 0)
    with pytest.raises(LabFailure, match=r"game 1 of seed 7 failed \(ZeroDivisionError"):
        run(Trial(duel(), RANDOM, 3, seed=7))


@pytest.mark.parametrize("name", ["=1+1", "+x", "-x", "@SUM(A1)", "\t=x", "=a\nb", "007", "1-2", "1e5", "TRUE"])
def test_names_that_a_spreadsheet_would_read_are_marked_as_text(name):
    assert as_text(name) == f"'{name}"


def test_the_csv_has_a_row_a_game_with_names_as_text_and_figures_as_numbers():
    battle = duel(red={"name": '=HYPERLINK("x")', "bonus": 100}, blue={"name": "2nd Division, Huáscar", "bonus": -50})
    text = csv_bytes(run(Trial(battle, RANDOM, 5))).decode("utf-8-sig")
    rows = list(csv.DictReader(io.StringIO(text), quoting=csv.QUOTE_NONNUMERIC))
    assert [row["game"] for row in rows] == [1, 2, 3, 4, 5]
    assert {row["winner"] for row in rows} == {'\'=HYPERLINK("x")'}
    assert all(row["2nd Division, Huáscar points"] < 0 for row in rows)
    assert not any(heading.startswith("=") for heading in rows[0])
