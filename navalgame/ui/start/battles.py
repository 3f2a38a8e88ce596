"""The first page: the game to continue, and every battle that can be played."""

import re
from collections import Counter
from collections.abc import Callable
from functools import partial
from itertools import islice
from pathlib import Path

from attrs import evolve, frozen

from navalgame.core.names import in_sentence
from navalgame.core.scenario import Scenario
from navalgame.files.autosave import Autosaved, latest_autosaves
from navalgame.files.catalogue import broken_ship_files
from navalgame.files.kinds import FileKind
from navalgame.files.problems import BadFile
from navalgame.files.rule_files import broken_rule_files
from navalgame.files.scenario_reader import scenario_from
from navalgame.files.scenarios import bundled_paths, load_document, own_paths
from navalgame.files.text import Document, kind_of
from navalgame.rulesets import RULE_SETS
from navalgame.ui.paths import to_qt
from navalgame.ui.screen import ScreenHolder
from navalgame.ui.start.briefing import Briefing
from navalgame.ui.start.page import StartPage
from navalgame.ui.start.saved import progress_words
from navalgame.ui.widgets import layouts, plain
from navalgame.ui.widgets.listing import Listing, Row, headed
from navalgame.ui.widgets.preview import paint_thumbnail

_GAMES_SEARCHED = 100  # for one to continue, so that thousands of finished games cannot slow the launch
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")


@frozen
class _File:
    path: Path
    own: bool
    document: Document | None  # None if it cannot be edited
    content: Scenario | BadFile


def latest_unfinished() -> Autosaved | None:
    """A battle that was only looked at does not hide one in progress."""
    unplayed = None
    for saved in islice(latest_autosaves(), _GAMES_SEARCHED):
        if saved.orders and not saved.finished:
            return saved
        unplayed = unplayed or (None if saved.orders else saved)
    return unplayed


def date_order(date: str) -> tuple[int, int, int]:
    """A date such as "9 March 1862" sorts in its place, and anything else comes last."""
    year, day = re.search(r"\b\d{4}\b", date), re.search(r"\b\d{1,2}\b", date)
    month = next((number for number, name in enumerate(_MONTHS) if name in date.lower()), 0)
    return int(year[0]) if year else 10_000, month, int(day[0]) if day else 0


class BattlesPage(StartPage):
    def __init__(self, holder: ScreenHolder, has_lost_drafts: Callable[[], bool]) -> None:
        super().__init__()
        self._holder, self._has_lost_drafts = holder, has_lost_drafts
        self._latest: Autosaved | None = None
        self._bundled = _bundled_rows()
        self.listing = Listing(holder.preferences, "Battles")
        self.briefing = Briefing(holder)
        self.listing.chosen.connect(self._show_chosen)
        self.listing.opened.connect(self.briefing.start)
        self._lead_title, self._lead_note = plain.label(role="strong", wrap=True), plain.label(role="muted", wrap=True)
        self.lead = plain.button("", self._follow_lead)
        words = layouts.column(self._lead_title, self._lead_note, spacing=1)
        card = layouts.frame(layouts.column(words, self.lead, margins=(12, 9, 12, 11)), "card")
        self.recover = plain.button(
            "Recover an unsaved scenario", holder.edit, tip="The editor was closed before saving"
        )
        choices = layouts.column(
            layouts.column(card, self.recover, margins=(10, 10, 10, 0)), (self.listing, 1), spacing=4
        )
        self.lay_out(choices, self.briefing)
        self.setFocusProxy(self.listing)

    def refresh(self) -> None:
        self._latest = latest = latest_unfinished()
        self._lead_title.setText(latest.title if latest else "New to the game?")
        self._lead_note.setText(progress_words(latest) if latest else "Learn to move, fire, ram and evade.")
        self.lead.setText("&Continue" if latest else "Start tutorial")
        plain.set_role(self.lead, "primary" if latest else "")
        self.recover.setVisible(self._has_lost_drafts())
        first = next((row.key for row in self._bundled if row.key), "")
        self.listing.show_rows(
            [*self._own_rows(), *self._bundled], self._holder.preferences.recall("start/battle", first)
        )

    def scenario_in_view(self) -> Scenario | None:
        return self.briefing.scenario

    def _own_rows(self) -> list[Row]:
        rows = [_row(_read(path, own=True)) for path in own_paths()]
        titles = Counter(row.title for row in rows)
        rows = [evolve(row, note=to_qt(row.value.path.name)) if titles[row.title] > 1 else row for row in rows]
        ships = [_row(_File(Path(error.source), True, None, error)) for error in broken_ship_files()]
        rules = [_row(_File(Path(error.source), True, None, error)) for error in broken_rule_files()]
        return headed({"Your scenarios": rows, "Ship files with errors": ships, "Rule files with errors": rules})

    def _follow_lead(self) -> None:
        if self._latest:
            self._holder.open_file(self._latest.path)
        else:
            self._holder.tutorial()

    def _show_chosen(self) -> None:
        if row := self.listing.current:
            file: _File = row.value
            self._holder.preferences.remember("start/battle", row.key)
            if isinstance(file.content, BadFile):
                editable = file.document is not None or kind_of(file.path) is FileKind.RULES
                self.briefing.show_broken(file.content, file.path if editable else None)
            else:
                self.briefing.show_battle(file.document or {}, file.content, file.path, file.own)


def _read(path: Path, own: bool) -> _File:
    document = None
    try:
        document = load_document(path)
        return _File(path, own, document, scenario_from(document, path, folder=path.parent))
    except BadFile as error:
        return _File(path, own, document, error)


def _row(file: _File) -> Row:
    if isinstance(scenario := file.content, BadFile):
        return Row(to_qt(file.path.name), str(scenario.problems[0]), str(file.path), file)
    sizes = " v ".join(str(sum(ship.side == side.id for ship in scenario.ships)) for side in scenario.sides)
    rules = in_sentence(scenario.rules_name) if scenario.rules_name else RULE_SETS[scenario.rules].name
    note = " · ".join(filter(None, (rules if file.own else scenario.date, sizes)))
    return Row(scenario.title, note, str(file.path), file, partial(paint_thumbnail, scenario))


def _bundled_rows() -> list[Row]:
    """The battles are grouped by rule set, and each group is in order of date."""
    files = [_read(path, own=False) for path in bundled_paths().values()]
    sound = [(file.content, file) for file in files if isinstance(file.content, Scenario)]
    sound.sort(key=lambda pair: date_order(pair[0].date))
    rows = []
    for rule_set in RULE_SETS.values():
        if group := [_row(file) for scenario, file in sound if scenario.rules == rule_set.id]:
            rows += [Row(rule_set.name, rule_set.period), *group]
    return rows + [_row(file) for file in files if isinstance(file.content, BadFile)]
