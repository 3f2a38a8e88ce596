"""`navalgame odds`: the exact odds of an order."""

import argparse
import json

from navalgame.cli import BadInput
from navalgame.cli.orders_file import add_game_arguments, played_game
from navalgame.core.machine import State
from navalgame.core.orders import IllegalOrder, Order, React
from navalgame.core.strikes import Strike
from navalgame.mechanics.blows import blow
from navalgame.mechanics.close_range import response
from navalgame.queries.chances import order_odds, strike_of
from navalgame.words.dice import odds_words, percent, volley_words

_BAR = 40


def configure(parser: argparse.ArgumentParser) -> None:
    add_game_arguments(parser)
    parser.add_argument("--order", required=True, help='the order to weigh, such as "fire monitor virginia"')


def run(args: argparse.Namespace) -> int:
    game = played_game(args)
    try:
        odds = order_odds(game.state, order := game.parse(args.order))
    except IllegalOrder as error:
        raise BadInput(f"--order: {error}") from None
    if args.json:
        print(json.dumps({"damage": {ship: dict(each.damage) for ship, each in odds.items()}}, indent=2))
        return 0
    for strike in _strikes(game.state, order):
        _print_dice(game.state, strike)
    for ship_id, each in odds.items():
        ship = game.state.position.ships[ship_id]
        print(f"{ship.ship.called}: {', '.join(odds_words(game.state, ship, each))}")
        for amount, chance in each.damage.items():
            if chance >= 0.00005:
                print(f"  {amount:>3} damage {percent(chance, 2):>8}  {'#' * round(chance * _BAR)}".rstrip())
    return 0


def _strikes(state: State, order: Order) -> list[Strike]:
    """Gives the strikes that the odds are for. For a reaction, these are the full blow and any response."""
    if not isinstance(order, React):
        return [strike_of(state, order)]
    assert state.decision is not None and state.decision.progress.attack is not None
    attack, ships = state.decision.progress.attack, state.position.ships
    full = blow(state, ships[attack.ship], ships[attack.target], attack.weapon)
    return [full, response(state, attack, order.weapon)] if order.weapon else [full]


def _print_dice(state: State, strike: Strike) -> None:
    ship, target = (state.position.ships[key].ship.called for key in (strike.attacker, strike.target))
    for volley in strike.volleys:
        hit, save = volley_words(state.position, state.rules.ratings, strike, volley, most=None)
        print(f"{ship} rolls {hit}.\n{target} has {save}.")
    print()
