"""What the levels do in small positions whose right answer is plain."""

import pytest

from navalgame import Game, Player
from navalgame.computer.helmsman import foes_of
from navalgame.computer.plot import Plot
from navalgame.computer.reasons import reason_for
from navalgame.core.orders import Done, Move
from navalgame.mechanics.play import legal_orders
from tests.battles import SAMPLES, battle, ship

THINKERS = ["captain", "admiral"]
SENSIBLE = ["ensign", *THINKERS]
GUNS = ["T H", "T H"]
TURRET = [{"mount": "T", "dice": 3, "range": 4, "grade": "normal"}]
BENDS = (
    "....#.....#...",
    "###.#.###.#.#.",
    "....#.#...#.#.",
    ".####.#.###.#.",
    "......#.....#.",
)


def against_idler(game, level):
    """Red plays to the end against a blue that does as little as it may."""
    player = Player(level, 1)
    while decision := game.state.decision:
        orders = legal_orders(game.state) if decision.side == "blue" else [player.decide(game.state)]
        game.enact(Done() if Done() in orders else orders[-1])
    return game.position()


def red_to(kind, game):
    while (game.state.decision.kind, game.state.decision.side) != (kind, "red"):
        game.play("done")
    return game


@pytest.mark.parametrize("level", SENSIBLE)
@pytest.mark.parametrize("grid", ["square", "hex", "hex-pointy"])
def test_it_finds_the_exit_round_bends_from_a_dead_end(level, grid):
    runner = ship("red", "A1", "NW" if grid == "hex" else "W")
    fort = ship("blue", "A2", "NE" if grid != "square" else "N", fort=True, speed=0)
    game = battle(runner, fort, grid=grid, rows=BENDS, red={"exit": "east"}, turns=40)
    assert against_idler(game, level)["ships"]["red"]["status"] == "exited"


@pytest.mark.parametrize("level", SENSIBLE)
def test_a_squadron_files_through_bends_to_attack_when_behind(level):
    squadron = [ship(f"red{n}", cell, "E", guns=GUNS) for n, cell in enumerate(["A1", "B1", "C1"])]
    game = battle(*squadron, ship("blue", "N5", "N", speed=0), rows=BENDS, blue={"bonus": 1}, turns=40)
    assert against_idler(game, level)["result"]["winner"] == "red"


@pytest.mark.parametrize("level", SENSIBLE)
@pytest.mark.parametrize("hazard", "*~")
def test_it_goes_round_a_hazard_but_through_one_that_bars_the_way(level, hazard):
    def rolls(rows):
        runner = ship("red", "A1", "E", draught="deep", tons=4000)
        game = battle(runner, ship("blue", "A3", "W", speed=0), rows=rows, red={"exit": "east"})
        assert against_idler(game, level)["ships"]["red"]["status"] == "exited"
        kinds = [event.purpose.kind for _, event, _ in game.record.walk() if hasattr(event, "purpose")]
        return kinds.count("mines") + kinds.count("shallows")

    assert rolls([f"...{hazard}....", f"...{hazard}....", "........"]) == 0
    assert rolls([f"...{hazard}...."] * 3) == 1


@pytest.mark.parametrize("level", SENSIBLE)
def test_it_crosses_a_minefield_rather_than_lose(level):
    rows = ["......*..........."] * 3
    attacker = ship("red", "A2", "E", guns=GUNS, tons=4000)
    game = battle(attacker, ship("blue", "R2", "W", speed=0), rows=rows, blue={"bonus": 1})
    assert against_idler(game, level)["result"]["winner"] == "red"


@pytest.mark.parametrize("level", SENSIBLE)
def test_it_seeks_out_a_fort_behind_a_hill(level):
    rows = ["......#...,", "......#...,", "......#...,", "..........,"]
    fort = ship("blue", "K1", "W", fort=True, speed=0)
    game = battle(ship("red", "A1", "E", guns=GUNS), fort, rows=rows, blue={"bonus": 1})
    assert against_idler(game, level)["ships"]["blue"]["status"] == "sunk"


@pytest.mark.parametrize("level", THINKERS)
def test_a_leader_does_not_attack_an_equal_enemy_that_stays_away(level):
    ships = ship("red", "A2", "E", guns=GUNS), ship("blue", "R2", "W", guns=GUNS)
    end = against_idler(battle(*ships, rows=["." * 18] * 3, red={"bonus": 1}), level)
    assert end["result"] == {"winner": "red", "points": {"red": 1, "blue": 0}}


@pytest.mark.parametrize("level", THINKERS)
def test_a_guard_stops_a_runner(level):
    guard, runner = ship("red", "D1", "E", guns=GUNS, knots=12), ship("blue", "T9", "W", knots=6)
    game, player = battle(guard, runner, rows=["." * 20] * 9, blue={"exit": "west"}), Player(level, 1)
    while game.state.decision:
        game.play(player.choose(game))
    assert game.position()["result"]["winner"] == "red"


@pytest.mark.parametrize("level", THINKERS)
def test_it_withdraws_a_cripple_to_save_points(level):
    ships = ship("red", "A3", "W", damage=5), ship("red2", "A1", "E"), ship("blue", "D3", "W", guns=TURRET)
    assert against_idler(battle(*ships, rules="dreadnought", turns=3), level)["ships"]["red"]["status"] == "withdrawn"


@pytest.mark.parametrize("level", THINKERS)
def test_its_last_ship_withdraws_to_end_a_battle_that_it_has_won(level):
    game = battle(ship("red", "A3", "W"), ship("blue", "H3", "W", guns=GUNS), red={"bonus": 5})
    assert Player(level).choose(red_to("move", game)) == "move red F"


@pytest.mark.parametrize("level", THINKERS)
def test_it_finishes_a_cripple(level):
    ships = ship("red", "D3", "E", guns=TURRET, speed=0), ship("blue", "D1", "W"), ship("blue2", "F3", "W", damage=5)
    assert Player(level).choose(red_to("fire", battle(*ships, rules="dreadnought"))) == "fire red blue2"


@pytest.mark.parametrize("level", SENSIBLE)
def test_it_wastes_no_fire_on_a_doomed_ship(level):
    ships = ship("red", "C2", "E", guns=GUNS), ship("red2", "C4", "E", guns=GUNS), ship("blue", "D3", "W", tons=100)
    game = battle(*ships, ship("blue2", "H5", "W"), dice=[6] * 30, orders=["fire red blue"])
    assert Player(level).choose(game) == "fire red2 blue2"


@pytest.mark.parametrize("level", SENSIBLE)
def test_it_copes_when_aground_or_boxed_in(level):
    rows = [".#~#....", "####...."]
    ships = ship("red", "A1", "E"), ship("red2", "C1", "E", draught="deep", aground=True), ship("blue", "H1", "W")
    assert against_idler(battle(*ships, rows=rows, turns=5), level)["result"]["winner"] is None


@pytest.mark.parametrize("level", THINKERS)
def test_it_evades_a_spar_and_says_why(level):
    spar = [{"weapon": "spar", "dice": 6, "grade": "superior"}]
    ships = ship("red", "D3", "N", name="Minnow", speed=3), ship("blue", "F3", "W", close=spar)
    orders = ["done", "move blue F", "attack blue red spar"]
    order, reason = Player(level).advise(battle(*ships, rules="steam-ram", dice=[1, 6], orders=orders).state)
    assert str(order) == "evade"
    assert reason.startswith("Minnow evades, cutting the average damage from 3.0 to ")


@pytest.mark.parametrize("level", THINKERS)
def test_it_moves_first_to_ram_and_its_hint_names_the_ships(level):
    ships = ship("red", "B3", "E", name="Monarch", ram=True), ship("blue", "E3", "N", name="Lovell", tons=300)
    game = battle(*ships, dice=[6, 1], options={"initiative": "winner-chooses"})
    assert Player(level).choose(game) == "first"
    game.play("first")
    order, reason = Player(level).advise(game.state)
    assert order == Move("red", ("F", "F", "RAM"))
    assert reason.startswith("Monarch rams Lovell from D3: ") and reason.endswith("% chance of sinking her.")


@pytest.mark.parametrize("name", ["river", "steam-ram", "dreadnought"])
def test_two_captains_on_level_terms_fight(name):
    for seed in range(2):
        game, captain = Game.new(SAMPLES / f"{name}-4v4.toml", seed=seed), Player("captain", seed)
        while game.state.decision:
            game.play(captain.choose(game))
        assert sum(game.position()["result"]["points"].values()) > 0


@pytest.mark.parametrize("level", THINKERS)
def test_a_leader_does_not_throw_away_its_lead_by_withdrawing_from_light_fire(level):
    ships = ship("red", "A3", "W"), ship("red2", "A1", "W"), ship("blue", "G3", "W", guns=["T M"], speed=0)
    end = against_idler(battle(*ships, red={"bonus": 1}, turns=5), level)
    assert end["result"] == {"winner": "red", "points": {"red": 1, "blue": 0}}


def test_a_reason_names_the_whole_order():
    ships = ship("red", "B3", "E", name="Monarch"), ship("blue", "E3", "N", name="Lovell")
    state = battle(*ships, dice=[6, 1]).state
    assert reason_for(state, Move("red", ("F", "F", "RAM SLOW"))).startswith("Monarch rams Lovell slowly from D3: ")
    assert reason_for(state, Move("red", ("F", "L"))).startswith("Monarch moves to C3, facing N, ")


def test_only_the_admiral_s_search_keeps_a_gunboat_from_masking_her_own_fort():
    def fort_can_fire(level):
        fort = ship("red-fort", "A3", "E", fort=True, speed=0, guns=GUNS * 2)
        ships = fort, ship("red", "B3", "E", guns=["B L"]), ship("blue", "E3", "N", speed=0, tons=3000)
        game = red_to("move", battle(*ships, rows=[",......."] * 5, blue={"bonus": 1}))
        game.play(Player(level, 1).choose(game))
        return "fire red-fort blue" in red_to("fire", game).legal()

    assert (fort_can_fire("captain"), fort_can_fire("admiral")) == (False, True)


@pytest.mark.parametrize("level", SENSIBLE)
def test_it_weighs_every_attack_in_a_large_melee(level):
    feeble = [{"weapon": "light", "dice": 1, "grade": "inferior"}]
    torpedo = [{"weapon": "torpedo", "dice": 12, "grade": "superior"}]
    reds = [ship(f"red{n:02}", f"A{n}", "E", close=feeble if n < 30 else torpedo, guns=TURRET) for n in range(1, 31)]
    blues = [ship(f"blue{n:02}", f"B{n}", "W", hull=12) for n in range(1, 31)]
    game = red_to("attack", battle(*reds, *blues, rules="dreadnought", rows=["...."] * 30))
    assert game.legal().index("attack red30 blue30 torpedo") > 24
    assert Player(level).choose(game) == "attack red30 blue30 torpedo"


def test_a_move_is_weighed_against_a_prize_that_lies_beyond_a_crowd_of_nearer_enemies():
    hulks = [ship(f"blue{n}", f"{column}1", "N", speed=0, value=0, tons=100) for n, column in enumerate("ABCDEFG")]
    ships = ship("red", "D2", "E", guns=["B H", "B H"], speed=1), ship("blue", "D8", "E", speed=0, value=50, tons=400)
    game = red_to("move", battle(*ships, *hulks, rows=["......."] * 8, blue={"bonus": 1}))
    plot = Plot.of(game.state)
    assert plot.piece("blue") in foes_of(plot, plot.piece("red"))
