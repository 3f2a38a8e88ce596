"""`navalgame simulate`: plays computer against computer, and reports how the games went."""

import argparse
import json
import secrets
import sys
import tempfile
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

from tqdm import tqdm

from navalgame.background import interrupts_held
from navalgame.cli import BadInput
from navalgame.cli.lab_report import report_lines
from navalgame.cli.outputs import FORCE_HELP, check_outputs
from navalgame.computer import LEVELS
from navalgame.core.scenario import Scenario
from navalgame.files.fields import standard_key
from navalgame.files.kinds import FileKind
from navalgame.files.outputs import check_output
from navalgame.files.problems import BadFile, describe_os_error
from navalgame.files.scenario_reader import scenario_from
from navalgame.files.scenarios import load_document, locate
from navalgame.files.text import Document, write_safely
from navalgame.lab.comparison import Experiment
from navalgame.lab.findings import findings_json, games_words
from navalgame.lab.spreadsheet import csv_bytes
from navalgame.lab.trial import Trial
from navalgame.lab.workers import LabFailure, play_trials
from navalgame.rulesets import RULE_SETS

_INTERRUPTED, _FAILED = 130, 1


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add_setting = partial(add, metavar="OPTION=VALUE", action="append", default=[])
    add("scenario", metavar="SCENARIO", help="a file, or a bundled scenario's id")
    add("--games", type=int, default=100, metavar="N", help="how many to play (default 100)")
    add("--players", default="captain", metavar="A,B", help=f"each side's level: {', '.join(LEVELS)} (default captain)")
    add("--seed", type=int, default=1, metavar="N", help="the same seed gives the same games (default 1)")
    add("--jobs", type=int, metavar="N", help="how many processes to use (default: one for each core)")
    add_setting("--set", help="a house rule; may be repeated")
    add_setting("--compare", help="play the games again with this house rule changed, and compare; may be repeated")
    add("--csv", metavar="FILE", help="write a row for each game")
    add("--save-game", nargs=2, action="append", default=[], metavar=("N", "FILE"), help="save game number N")
    add("--force", action="store_true", help=FORCE_HELP)
    add("--json", action="store_true", help="print the findings as JSON")


def run(args: argparse.Namespace) -> int:
    experiment = Experiment(*_trials(args))
    if args.jobs is not None and args.jobs < 1:
        raise BadInput(f"--jobs must be 1 or more, not {args.jobs}")
    saves = [(_game_number(number, args.games), path) for number, path in args.save_game]
    outputs = [(args.csv, FileKind.CSV), *((path, FileKind.SAVE) for _, path in saves)]
    check_outputs(outputs, [str(locate(args.scenario))], args.force)
    status = _play(experiment, args.jobs)
    try:
        print(json.dumps(findings_json(experiment), indent=2) if args.json else "\n".join(report_lines(experiment)))
    finally:  # the files are wanted even if nothing reads the report
        _write_files(experiment, args.csv, saves, args.force)
    return status


def _trials(args: argparse.Namespace) -> list[Trial]:
    document = load_document(args.scenario)
    plain = scenario_from(document, args.scenario)
    levels = [level.strip().lower() for level in args.players.split(",")]
    if len(levels) > 2:
        raise BadInput(f"--players takes a level for each of the two sides; the levels are {', '.join(LEVELS)}")
    changes = _settings("--set", args.set, plain)
    scenarios = [_with_rules(document, "--set", changes)]
    if args.compare:
        scenarios.append(_with_rules(document, "--compare", changes | _settings("--compare", args.compare, plain)))
    try:
        return [Trial(scenario, (levels[0], levels[-1]), args.games, args.seed) for scenario in scenarios]
    except ValueError as error:
        raise BadInput(str(error)) from None


def _settings(flag: str, settings: list[str], scenario: Scenario) -> dict[str, object]:
    changes: dict[str, object] = {}
    for setting in settings:
        key, equals, value = setting.partition("=")
        if not equals:
            options = "".join(f"\n  {option.key}: {option.allowed}" for option in RULE_SETS[scenario.rules].options)
            raise BadInput(f"{flag} takes OPTION=VALUE, not {setting!r}; the options of {scenario.rules} are:{options}")
        if standard_key(key) in changes:
            raise BadInput(f"{flag} gives {standard_key(key)} twice; to try two values, use --set and --compare")
        changes[standard_key(key)] = value.strip(" \"'")
    return changes


def _with_rules(document: Document, flag: str, changes: dict[str, object]) -> Scenario:
    try:
        return scenario_from(document, flag, changes)
    except BadFile as error:
        raise BadInput(str(error).replace(": [options]", "")) from None


def _game_number(written: str, games: int) -> int:
    if not (written.isdecimal() and len(written) < 10 and 1 <= int(written) <= games):
        raise BadInput(f"--save-game takes a game's number from 1 to {games:,} and then a file, not {written!r}")
    return int(written)


def _play(experiment: Experiment, jobs: int | None) -> int:
    """Returns the exit status."""
    on_terminal = sys.stderr is not None and sys.stderr.isatty()
    try:
        with (
            closing(play_trials(experiment.trials, jobs)) as games,
            tqdm(total=experiment.planned, unit=" games", leave=False, disable=not on_terminal) as bar,
        ):
            for place, outcome in games:
                with interrupts_held():  # so that no game is left half counted
                    experiment.add(place, outcome)
                bar.update()
    except KeyboardInterrupt:
        why, status = "Stopped", _INTERRUPTED
    except LabFailure as failure:
        why, status = f"Stopped because {failure}", _FAILED
    else:
        return 0
    print(f"{why}: {experiment.played:,} of {games_words(experiment.planned)} finished.", file=sys.stderr)
    return status


def _write_files(experiment: Experiment, csv: str | None, saves: list[tuple[int, str]], force: bool) -> None:
    summary = experiment.summaries[0]
    troubles = [_write(csv, FileKind.CSV, force, partial(write_safely, content=csv_bytes(experiment)))] if csv else []
    for number, path in saves:
        if number in summary.outcomes:
            game = summary.trial.remake(summary.outcomes[number])
            troubles.append(_write(path, FileKind.SAVE, force, partial(game.save, force=force)))
        else:
            print(f"{path}: not saved, since game {number} did not finish", file=sys.stderr)
    if any(troubles):
        raise BadInput("\n".join(filter(None, troubles)))


def _write(path: str, kind: FileKind, force: bool, write: Callable[[str | Path], None]) -> str | None:
    """A file that was locked or replaced during the run is written elsewhere. Returns words that say so, if it was."""
    try:
        check_output(path, kind, force)
        write(path)
        return None
    except (BadFile, OSError) as error:
        trouble = describe_os_error(error, "write") if isinstance(error, OSError) else str(error)
    name = Path(path).with_stem(f"{Path(path).stem[:50]}-{secrets.token_hex(3)}")
    for spare in name, Path(tempfile.gettempdir(), name.name):
        with suppress(OSError):
            write(spare)
            return f"{trouble}; it is written to {spare} instead"
    return trouble
