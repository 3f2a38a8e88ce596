"""Times the replay of a 30-turn save with 40 ships, the log and the dice tray: python benchmarks/replay.py

The window is 1920 x 1080, offscreen unless QT_QPA_PLATFORM says otherwise. Each time includes painting it.
"""

import os
import statistics
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random

from attrs import evolve
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from navalgame.core.events import Rolled
from navalgame.core.record import Record
from navalgame.files.scenario_reader import scenario_from
from navalgame.game import Game
from navalgame.mechanics.gunnery import shots
from navalgame.mechanics.helm import Helm
from navalgame.mechanics.play import ships_to_act
from navalgame.ui.loading import loading_qt
from navalgame.ui.panels.log import LogView
from navalgame.ui.panels.tray import DiceTray
from navalgame.ui.preferences import Preferences
from navalgame.ui.replay.screen import ReplayScreen
from navalgame.ui.window import MainWindow
from navalgame.words.log import log_lines

TURNS, SHIPS, LOG_LINES = 30, 40, 100_000


def battle(guns: list[str], ships: int = SHIPS) -> Game:
    """The hulls are too stout to sink, so every ship moves in every turn, and fires when it can."""
    fleet = [
        {"id": f"s{n}", "side": "ab"[n % 2], "at": f"{'HJIK'[n % 4]}{n // 4 + 5}", "facing": "N", "guns": guns}
        | {"tons": 3000, "knots": 8, "hull": 99, "protection": "heavy"}
        for n in range(ships)
    ]
    document = {
        "format": 1,
        "title": "Forty ships",
        "rules": "riverine",
        "turns": TURNS,
        "map": {"grid": "hex", "rows": "\n".join(["#,~" + "." * 14 + "~,#"] * 20)},
        "sides": [{"id": "a", "home": "west"}, {"id": "b", "home": "east"}],
        "ships": fleet,
    }
    return Game.of(scenario_from(document, "benchmark"), seed=1)


def fought(game: Game) -> Game:
    random = Random(1)
    while (state := game.state).decision:
        ship = ships_to_act(state)[0]
        if state.decision.kind == "fire":
            game.play(f"fire {ship.id} {random.choice(list(shots(state, ship))).target}")
        else:
            routes = [route for route in Helm(state, ship).moves() if not route.leaves]
            game.play(" ".join(("move", ship.id, *random.choice(routes).steps)))
    return game


def timed(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    QApplication.processEvents()
    return (time.perf_counter() - start) * 1000


def report(what: str, times: list[float], target: str = "") -> None:
    print(f"{what}: median {statistics.median(times):.1f} ms, worst {max(times):.1f} ms of {len(times)}{target}")


def open_replay(window: MainWindow, path: Path) -> None:
    """Until the whole chart has been painted."""
    window.replay_file(path)
    assert isinstance(window.current, ReplayScreen)
    while not window.current.board.sharp:
        QApplication.processEvents()


def time_replay(game: Game, preferences: Preferences, path: Path) -> None:
    game.save(path)
    orders, ships = len(game.record.entries) - 1, len(game.scenario.ships)
    print(f"{game.state.position.turn} turns, {ships} ships, {orders} orders, {path.stat().st_size / 1e6:.1f} MB")
    window = MainWindow(preferences)
    window.home()
    window.showNormal()
    window.resize(1920, 1080)
    QApplication.processEvents()
    report("read the save", [timed(partial(Game.load, path)) for _ in range(5)])
    opening = []
    for _ in range(5):
        window.home()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        QApplication.processEvents()
        opening.append(timed(partial(open_replay, window, path)))
    report("read it and show the replay", opening, " (target 500 ms)")
    screen, random = window.current, Random(1)
    assert isinstance(screen, ReplayScreen)
    screen.select("s0")
    seeks = [timed(partial(screen.playback.seek, random.randint(1, orders + 1))) for _ in range(200)]
    report("seek anywhere", seeks, " (target 100 ms)")
    screen.playback.seek(orders // 2)
    report("step back", [timed(screen.playback.back) for _ in range(100)])
    window.close()


def time_log(game: Game, preferences: Preferences) -> None:
    """The same orders over and over make a record far longer than any game's."""
    lines, record = sum(1 for _ in log_lines(game.record)), Record(game.scenario)
    positions = [game.record.position_after(count + 1) for count in range(len(game.record.entries))]
    rounds = -(-LOG_LINES // lines)
    for _ in range(rounds):
        for entry, position in zip(game.record.entries, positions, strict=True):
            record.append(evolve(entry), position)
    log = LogView(preferences)
    log.resize(350, 400)
    log.show()
    report(f"open a log of {rounds * lines:,} lines", [timed(partial(log.set_record, record)) for _ in range(5)])
    added = []
    for entry, position in list(zip(game.record.entries, positions, strict=True))[:500]:
        record.append(evolve(entry), position)
        added.append(timed(log.sync))
    report("add an order to it", added)
    log.close()


def time_tray(preferences: Preferences) -> None:
    game = battle(["T H"] * 40, ships=2)
    state = game.state
    game.play("fire s0 s1")
    tray = DiceTray(preferences)
    tray.resize(357, 236)
    tray.show()
    for place, event in enumerate(game.record.entries[-1].events):
        duration = tray.play_event(state, event, 1, place)
        if isinstance(event, Rolled):
            tray.animation.pause()
            frames = [timed(partial(tray.animation.setCurrentTime, now)) for now in range(0, duration, 16)]
            report(f"a frame of {len(event.faces)} tumbling dice", frames)
            break


def main() -> None:
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    with loading_qt():  # as the game does, for its setting of the garbage collector
        pass
    with tempfile.TemporaryDirectory() as folder:
        os.environ["NAVALGAME_HOME"] = folder
        application = QApplication([])
        preferences, game = Preferences(application), fought(battle(["T M"]))
        time_replay(game, preferences, Path(folder, "forty.navalgame"))
        time_log(game, preferences)
        time_tray(preferences)


if __name__ == "__main__":
    main()
