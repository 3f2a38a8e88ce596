from attrs import evolve

from navalgame.core.dice import SeededDice
from navalgame.core.orders import Done
from navalgame.mechanics.play import begin, play
from navalgame.mechanics.turn import resume
from navalgame.rulesets import unstarted
from tests.battles import scenario, ship


def test_a_game_resumes_at_a_decision_that_comes_before_the_first_turn():
    state = unstarted(scenario(ship("red", "A1", "E"), ship("blue", "H5", "W")))
    state, _ = begin(evolve(state, rules=evolve(state.rules, opening=("movement",))), SeededDice(1))
    assert (state.position.turn, state.decision.kind) == (0, "move")
    for _ in range(2):
        assert resume(state.scenario, state.rules, state.position, state.decision) == state
        state, _ = play(state, Done(), SeededDice(1))
    assert state.position.turn == 1
