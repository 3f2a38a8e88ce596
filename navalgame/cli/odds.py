"""`navalgame odds`: the exact odds of an order."""

import argparse
import json

from navalgame.cli import BadInput
from navalgame.cli.orders_file import add_game_arguments, played_game
from navalgame.core.orders import IllegalOrder
from navalgame.queries.chances import order_odds
from navalgame.words.dice import odds_words, percent

_BAR = 40


def configure(parser: argparse.ArgumentParser) -> None:
    add_game_arguments(parser)
    parser.add_argument("--order", required=True, help='the order to weigh, such as "fire monitor virginia"')


def run(args: argparse.Namespace) -> int:
    game = played_game(args)
    try:
        odds = order_odds(game.state, game.parse(args.order))
    except IllegalOrder as error:
        raise BadInput(f"--order: {error}") from None
    if args.json:
        print(json.dumps({"damage": {ship: dict(each.damage) for ship, each in odds.items()}}, indent=2))
        return 0
    for ship_id, each in odds.items():
        ship = game.state.position.ships[ship_id]
        print(f"{ship.ship.called}: {', '.join(odds_words(game.state, ship, each))}")
        for amount, chance in each.damage.items():
            if chance >= 0.00005:
                print(f"  {amount:>3} damage {percent(chance, 2):>8}  {'#' * round(chance * _BAR)}".rstrip())
    return 0
