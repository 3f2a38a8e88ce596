"""A run as CSV: one row for each game."""

import csv
import io
import re
from collections.abc import Iterator

from navalgame.lab.comparison import Experiment
from navalgame.lab.findings import house_rules_words, ship_names
from navalgame.lab.outcome import MECHANICS

# What a spreadsheet would take for a formula, a number, a date or a truth value.
_NOT_TEXT = re.compile(r"\s*([=+\-@＝＋－＠].*|[\d\s.,:/%$£€()-]*\d[\d\s.,:/%eE+()-]*|true|false)", re.I | re.S)


def csv_bytes(experiment: Experiment) -> bytes:
    """UTF-8 with a byte-order mark, without which Excel garbles accents."""
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in _rows(experiment))
    return text.getvalue().encode("utf-8-sig", "replace")


def as_text(words: str) -> str:
    """A leading apostrophe is the spreadsheets' own sign for text."""
    return f"'{words}" if _NOT_TEXT.fullmatch(words) else words


def _rows(experiment: Experiment) -> Iterator[list[str | float]]:
    scenario = experiment.trials[0].scenario
    sides = [side.name if scenario.sides[0].name != scenario.sides[1].name else side.id for side in scenario.sides]
    mechanics = [key for key in MECHANICS if any(summary.concerns(key) for summary in experiment.summaries)]
    yield [
        *("game", "house rules", "dice seed", "winner", "turns", "ending"),
        *(f"{side} {column}" for side in sides for column in ("player", "points")),
        *(f"{ship} {column}" for ship in ship_names(scenario) for column in ("fate", "at", "damage", "damage done")),
        *(f"times: {key}" for key in mechanics),
    ]
    for summary in experiment.summaries:
        rules = house_rules_words(summary.trial.scenario)
        for game in summary.in_order():
            row: list[str | float] = [game.number, rules, game.dice_seed]
            row += ("draw" if game.winner is None else sides[game.winner], game.turns, game.ending)
            for level, points in zip(summary.trial.levels, game.points, strict=True):
                row += (level, int(points) if points.is_integer() else points)
            for fate in game.fates:
                row += (fate.status, str(fate.at), fate.damage, fate.dealt)
            yield row + [game.mechanics.get(key, 0) for key in mechanics]
