import pytest

from navalgame import IllegalOrder
from navalgame.files.scenario_reader import scenario_from
from navalgame.grid.cells import parse_cell
from navalgame.grid.layouts import GRIDS
from navalgame.mechanics.helm import Helm
from navalgame.rulesets import unstarted
from tests.battles import battle, random_document, ship

RED_FIRST = [6, 1]


def outcome(route):
    return route.at, route.facing, min(route.entered, 2), route.rams and route.steps[-1]


@pytest.mark.parametrize("grid", GRIDS)
@pytest.mark.parametrize(("rules", "options"), [("ironclad", {}), ("ironclad", {"turn_cost": 1}), ("dreadnought", {})])
def test_reach_is_the_safest_of_all_legal_moves_to_each_outcome(rules, options, grid):
    for seed in range(8):
        document = random_document(seed, rules, grid, options)
        for each in document["ships"]:
            each["speed"] = 0 if each.get("fort") else 5
        state = unstarted(scenario_from(document, "random.toml"))
        for fit in state.position.ships.values():
            for each in (fit, fit._replace(status="breaking-off")) if rules == "ironclad" else (fit,):
                helm, safest = Helm(state, each), {}
                for route in sorted(helm.moves(), key=lambda route: route.preference):
                    safest.setdefault(outcome(route), route.preference)
                assert {outcome(route): route.preference for route in helm.reach()} == safest
                assert all(helm.route(route.steps) == route for route in helm.reach())


def test_waypoints_steer_a_route_through_a_hazard_that_the_safest_avoids():
    game = battle(
        ship("red", "A2", "E", speed=5), ship("blue", "H5", "W"), rows=["........", "..*.....", *["." * 8] * 3]
    )
    helm = Helm(game.state, game.state.position.ships["red"])
    ends = [[r for r in helm.reach(via) if r.at == parse_cell("D2")] for via in ([], [parse_cell("B1")])]
    assert min(route.mines for route in ends[0]) == 0
    assert {route.mines for route in ends[1]} == {0, 1}
    assert all(route.steps[:2] == ("F", "L") for route in ends[1])


def test_a_ship_may_circle_back_through_its_own_cell():
    game = battle(ship("red", "C3", "E", speed=5), ship("blue", "H5", "W"), dice=RED_FIRST)
    game.play("move red F L F L F L F L F")
    assert game.position()["ships"]["red"]["at"] == "D3"


@pytest.mark.parametrize(
    ("steps", "reason", "rule"),
    [
        ("F F F F", "red cannot go ahead after F F F: its speed is 3", "3.1"),
        ("F L F", "red cannot go ahead after F L: B1 is low shore", "1.2"),
        ("F R F", "red cannot go ahead after F R: blue is at B3", "3.1"),
        ("F L L", "it may turn only once after each cell entered", "3.1"),
        ("L F", "a pivot is a whole move", "3.1"),
        ("B", "no ship may leave the map astern", "3.2"),
        ("F B", "going astern is a whole move", "3.1"),
        ("F F L F L F", "B1 is low shore", "1.2"),
        ("F HL", "half turns need", "3.3"),
        ("RAM", "it must first enter a new cell", "5.5"),
        ("F RAM", "there is no enemy ship", "5.5"),
        ("F R RAM SLOW", "only after entering 2 or more cells", "5.5"),
        ("F R RAM F", "the ram ends its move", "5.5"),
        ("F F R RAM", "a fort cannot be rammed", "1.6"),
    ],
)
def test_a_bad_move_is_refused_with_its_reason_and_rule(steps, reason, rule):
    speed = 4 if steps.count("F") == 4 and "L" in steps else 3
    ships = (
        ship("red", "A2", "E", speed=speed),
        ship("blue", "B3", "W"),
        ship("blue-fort", "C3", "W", fort=True, knots=0),
    )
    game = battle(*ships, rows=[".,....", "......", "..,..."], dice=RED_FIRST)
    with pytest.raises(IllegalOrder, match=reason) as refusal:
        game.play(f"move red {steps}")
    assert refusal.value.rule == rule


def test_a_refusal_names_ships_by_id_and_for_the_window_by_name():
    game = battle(ship("red", "A2", "E", name="USS {0} <b>"), ship("blue", "B2", "W", name="CSS {"), dice=RED_FIRST)
    with pytest.raises(IllegalOrder) as refusal:
        game.play("move red F")
    assert str(refusal.value) == "red cannot go ahead: blue is at B2"
    assert refusal.value.named == "USS {0} <b> cannot go ahead: CSS { is at B2"


def test_a_ship_breaking_off_must_head_home_before_its_side_is_done():
    game = battle(ship("red", "E2", "W", damage=7), ship("blue", "H5", "W"), dice=RED_FIRST)
    assert game.legal() == ["move red F F"]
    with pytest.raises(IllegalOrder, match="must first head home"):
        game.play("done")
    with pytest.raises(IllegalOrder, match="shortest safe way home, such as F F"):
        game.play("move red F")
