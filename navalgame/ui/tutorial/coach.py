"""Follows a lesson. What the coach says depends only on the game's record, so undo and redo need no care."""

from collections.abc import Callable

from attrs import frozen

from navalgame.core.machine import DecisionKind, State
from navalgame.core.record import Entry
from navalgame.files.places import bundled
from navalgame.files.scenarios import load_scenario
from navalgame.game import Game
from navalgame.grid.cells import Cell
from navalgame.host.host import Host
from navalgame.host.seats import Seats
from navalgame.words.standing import PHASE_NAMES

PUPIL, ENEMY = "pupil", "enemy"  # the sides of every lesson
Words = str | Callable[[State], str]  # a function, where they hold a rule's number


def said(words: Words, state: State) -> str:
    return words if isinstance(words, str) else words(state)


def _nothing(entry: Entry, state: State) -> str:
    return ""


@frozen
class LessonGoal:
    """Each function is given an entry and the state that it led to."""

    kind: DecisionKind  # at which it can be met
    task: str
    points_at: tuple[Cell | str, ...]  # cells, or ships wherever they are
    praise: Callable[[Entry, State], str]  # empty unless the entry meets the goal
    nudge: Callable[[Entry, State], str] = _nothing  # after an order that does not
    rule: str = ""
    meanwhile: str = ""  # the task at other decisions, if it is more than to pass


@frozen
class Lesson:
    id: str
    name: str
    seed: int  # of dice that make a good example, if the pupil does as asked
    opening: str
    goals: tuple[LessonGoal, ...]
    closing: Words

    def new_game(self) -> Game:
        game = Game.of(load_scenario(bundled("resources", "tutorial", f"{self.id}.toml")), self.seed)
        Seats(game).set_level(ENEMY, "ensign")
        return game


@frozen
class Counsel:
    met: int  # how many goals
    remark: str  # on what has just happened
    task: str
    cells: tuple[Cell, ...] = ()
    rule: str = ""
    complete: bool = False
    lost: bool = False  # the goals can no longer be met


def counsel(lesson: Lesson, host: Host) -> Counsel:
    state = host.view(PUPIL)
    met, remark = _progress(lesson, host)
    if met == len(lesson.goals):
        return Counsel(met, remark, said(lesson.closing, state), complete=True)
    goal, position, decision = lesson.goals[met], state.position, state.decision
    if decision is None or not any(ship.status == "fit" for ship in position.fleet(PUPIL)):
        return Counsel(met, _setback(state), "No harm done. Start this lesson again, or go on.", lost=True)
    if decision.side != PUPIL:
        return Counsel(met, remark, "The enemy is giving orders.", rule=goal.rule)
    if decision.kind != goal.kind:
        passing = goal.meanwhile or f"Press Done to end your part of {PHASE_NAMES[decision.progress.phase]}."
        task = "Choose any answer." if decision.kind == "react" else passing
        return Counsel(met, remark, task)
    ships = position.ships
    places = (ships[place] if isinstance(place, str) else place for place in goal.points_at)
    cells = tuple(p if isinstance(p, Cell) else p.at for p in places if isinstance(p, Cell) or p.on_map)
    return Counsel(met, remark, goal.task, cells, goal.rule)


def _progress(lesson: Lesson, host: Host) -> tuple[int, str]:
    """A pupil who meets a later goal first is let off the earlier ones."""
    met, remark = 0, lesson.opening
    for count, entry in enumerate(host.record(PUPIL).entries, 1):
        if met == len(lesson.goals):
            break
        state = host.view(PUPIL, count)
        praised = [
            (n, words) for n, goal in enumerate(lesson.goals) if n >= met and (words := goal.praise(entry, state))
        ]
        if praised:
            met, remark = praised[-1][0] + 1, praised[-1][1]
        elif entry.side == PUPIL:
            remark = lesson.goals[met].nudge(entry, state)
    return met, remark


def _setback(state: State) -> str:
    result = state.position.result
    if result and result.ending == "conceded":
        return "You have conceded, which ends a battle at once."
    status = next(ship.status for ship in state.position.ships.values() if ship.side == PUPIL)
    return {
        "fit": "The battle has ended before the lesson did.",
        "sunk": "Your ship has been sunk.",
        "withdrawn": "Your ship has left by her home edge, and cannot come back.",
    }.get(status, "Your ship is too badly damaged to go on.")
