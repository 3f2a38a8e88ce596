"""`referee` and `odds` both take a game, its dice, and a file of orders played on it."""

import argparse
import re
import sys

from navalgame.cli import BadInput, add_rules_argument
from navalgame.core.dice import BadDice
from navalgame.core.orders import IllegalOrder
from navalgame.files import limits
from navalgame.files.kinds import FileKind
from navalgame.files.text import decode, read_text
from navalgame.game import Game


def add_game_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("scenario", metavar="SCENARIO", help="a scenario file, a bundled scenario's id or a save")
    parser.add_argument("orders", metavar="ORDERS", nargs="?", help="a file of orders, or - for standard input")
    parser.add_argument("--dice", type=_faces, metavar="6,4,1,...", help="the rolls, in order")
    parser.add_argument("--seed", type=int, metavar="N", help="roll the dice from this seed")
    add_rules_argument(parser)
    parser.add_argument("--json", action="store_true", help="print JSON")


def played_game(args: argparse.Namespace) -> Game:
    if args.dice is not None and args.seed is not None:
        raise BadInput("give --dice or --seed, not both")
    try:
        game = Game.open(args.scenario, args.seed, args.dice, args.rules)
    except BadDice as error:
        raise BadInput(f"{args.scenario}: before the first order: {error}") from None
    if args.orders is None:
        return game
    if args.orders == "-":
        piped = sys.stdin.buffer.read(limits.SAVE_BYTES + 1) if sys.stdin else b""
        source, text = "<stdin>", decode(piped, "<stdin>", FileKind.ORDERS)
    else:
        source, text = args.orders, read_text(args.orders, limits.SAVE_BYTES, FileKind.ORDERS)
    for number, line in enumerate(text.split("\n"), 1):
        if order := line.partition("#")[0].strip():
            try:
                game.play(order)
            except (IllegalOrder, BadDice) as error:
                raise BadInput(f"{source}:{number}: {error}") from None
    return game


def _faces(text: str) -> list[int]:
    faces = re.findall(r"[^,\s]+", text)
    for number, face in enumerate(faces, 1):
        if face not in ("1", "2", "3", "4", "5", "6"):
            raise argparse.ArgumentTypeError(f"die {number} is {face[:20]!r}, but a face is from 1 to 6")
    return list(map(int, faces))
