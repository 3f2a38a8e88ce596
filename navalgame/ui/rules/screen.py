"""The rule editor: a rule file's options and modifiers, with a worked example beside them."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from attrs import evolve
from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QKeyEvent, QKeySequence, QResizeEvent
from PySide6.QtWidgets import QApplication, QMenu, QPushButton, QSizePolicy, QSpinBox, QWidget

from navalgame.core.modifier import Modifier
from navalgame.core.names import in_sentence
from navalgame.core.scenario import Scenario
from navalgame.editing.rule_draft import UNNAMED, RuleDraft
from navalgame.files.problems import Problem
from navalgame.files.rule_files import RuleFile, examine_rules
from navalgame.files.text import Document
from navalgame.game import Game
from navalgame.host.seats import Seats
from navalgame.rulesets import RULE_SETS
from navalgame.ui.editor.bars import StatusLine, TitleBar, button_for
from navalgame.ui.paths import to_qt
from navalgame.ui.rules.battles import trial_battles
from navalgame.ui.rules.document import RuleDocument
from navalgame.ui.rules.example_panel import ExamplePanel
from navalgame.ui.rules.filing import RuleFiling
from navalgame.ui.rules.modifier_cards import ModifiersPage
from navalgame.ui.rules.rail import CHANGES, MODIFIERS, PAGES, RuleChecks, RuleRail
from navalgame.ui.screen import EDIT, FILE, VIEW, Menus, Screen, ScreenHolder, action
from navalgame.ui.widgets import layouts, plain
from navalgame.ui.widgets.house_rules import HouseRulesForm
from navalgame.ui.widgets.inputs import commit_typing
from navalgame.ui.widgets.keys import key_name
from navalgame.words.counting import counted

_OPPONENT = "captain"


class RuleScreen(Screen):
    def __init__(
        self,
        holder: ScreenHolder,
        rules: RuleFile | None = None,
        path: Path | None = None,
        scenario: Scenario | None = None,
        done: Callable[[RuleFile], None] | None = None,
        written: Document | None = None,
    ) -> None:
        """The arguments are those of `ScreenHolder.edit_rules`."""
        super().__init__(holder)
        preferences, self._done = holder.preferences, done
        battles, chosen = trial_battles(scenario, written), preferences.recall("start/battle", "")
        battle = next((each for each in battles if not each.path or str(each.path) == chosen), battles[0])
        rules = rules or (RuleFile.in_force(scenario) if scenario and not path else None)
        self.document = RuleDocument(self, RuleDraft(RuleFile(battle.scenario.rules, UNNAMED)))
        self.filing = RuleFiling(self, self.document, preferences)
        self.rail = RuleRail(self.document, preferences)
        self.modifiers = ModifiersPage(self.document)
        self.options = HouseRulesForm(live=True)
        self.example = ExamplePanel(preferences, battles, battle)
        self.checks, self.status = RuleChecks(), StatusLine()
        self.page = MODIFIERS
        self._make_actions()
        self._lay_out()
        if rules:
            self.filing.take(rules, path)
        self._connect()
        self._refresh()
        self._greet()
        self.setFocusProxy(self.modifiers.add)
        self._opening = QTimer(self, singleShot=True, interval=0)
        self._opening.timeout.connect(partial(self._welcome, None if rules else path, not (rules or path)))
        self._opening.start()

    def title(self) -> str:
        return f"{in_sentence(self.document.rules.name)}{' •' if self.document.modified else ''} – Rule editor"

    def menus(self) -> Menus:
        return self._menus

    def keys(self) -> Sequence[tuple[str, str]]:
        return ("Tab", "Next field"), ("Up, Down", "Change a number, or go to the next topic")

    def scenario_in_view(self) -> Scenario | None:
        return self.example.scenario

    def rule_in_view(self) -> str:
        return "10.3" if self.page == MODIFIERS else "10.2"

    def may_close(self) -> bool:
        commit_typing()
        return self.filing.may_discard()

    def shut_down(self) -> None:
        self._opening.stop()
        self.filing.copy.close()
        self.document.history.blockSignals(True)  # it empties itself as it is deleted

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A field would keep Undo and Redo for its own text, out of step with the editor's history."""
        if event.type() != QEvent.Type.ShortcutOverride or not isinstance(event, QKeyEvent):
            return False
        return QKeySequence(event.keyCombination()) in (*self.undo.shortcuts(), *self.redo.shortcuts())

    def turn_to(self, page: str) -> None:
        self.page = page
        self.rail.topics[page].setChecked(True)
        self._options_page.setVisible(page != MODIFIERS)
        self._heading.setText("Options" if page == CHANGES else page)
        self.options.show_topic(None if page == CHANGES else page)
        self._scroll.verticalScrollBar().setValue(0)
        self._show_state()

    def _greet(self) -> None:
        """Rules that have just been opened show all that they change."""
        self.turn_to(CHANGES if self.document.rules.options else MODIFIERS)
        self.example.follow_any()

    def _welcome(self, path: Path | None, blank: bool) -> None:
        """Questions wait until the window is showing."""
        if path and not self.filing.load(path):
            self.holder.back()
        else:
            self.filing.offer_recovery(blank)

    def _make_actions(self) -> None:
        filing = self.filing
        self.undo, self.redo = self.document.undo_actions(self)
        self.save = action(self, "&Save", filing.save, QKeySequence.StandardKey.Save)
        self.test = action(self, "Test in the &lab", self._test, "F6")
        self.kit = action(self, "Print-and-play &kit…", self._print, "Ctrl+P")
        self.seats = QMenu("&Play the battle", self)
        self.seats.aboutToShow.connect(self._list_seats)
        self._menus: Menus = {
            FILE: [
                filing.starts.menuAction(),
                self.save,
                action(self, "Save &as…", filing.save_as, "Ctrl+Shift+S"),
                None,
                self.kit,
            ],
            EDIT: [
                self.undo,
                self.redo,
                None,
                action(self, "Add a &modifier", self.modifiers.add_modifier, "Ctrl+M"),
                action(self, "Reset every &option", partial(self._reset, CHANGES)),
                action(self, "Edit as &text…", filing.edit_as_text, "Ctrl+T"),
            ],
            VIEW: [
                action(self, "&Next topic", partial(self._step, 1), "Ctrl+PgDown"),
                action(self, "&Previous topic", partial(self._step, -1), "Ctrl+PgUp"),
            ],
            "&Test": [self.test, self.seats.menuAction()],
        }

    def _lay_out(self) -> None:
        back = plain.button("‹ Back", self.holder.back, "quiet", tip=f"Close the editor ({key_name('Ctrl+W')})")
        self.starts, self.play = QPushButton("Start from  "), QPushButton("Play  ")
        self.starts.setMenu(self.filing.starts)
        self.play.setMenu(self.seats)
        tip = "Have the computer play the battle many times, with these rules and without"
        self.buttons = {
            "Undo": button_for(self.undo, "Undo"),
            "Redo": button_for(self.redo, "Redo"),
            "Start from": self.starts,
            "Save": button_for(self.save, "Save"),
            "Print": button_for(self.kit, "Print…", tip="The battle's kit for the table, with these rules"),
            "Play": self.play,
            "Test": button_for(self.test, "Test in lab", "" if self._done else "primary", tip),
        }
        if self._done:
            self.buttons["Use"] = plain.button("Use these rules", self._use, "primary")
        self.bar = TitleBar(back, *self.buttons.values())
        self.bar.setMinimumWidth(1)
        self._heading, self._none_differ = (
            plain.label(role="heading"),
            plain.label("Every option is standard.", "muted"),
        )
        self.reset = plain.button("Reset these", lambda: self._reset(self.page), tip="Back to the standard rules")
        head = layouts.row((self._heading, 1), self.reset)
        self._options_page = layouts.frame(layouts.column(head, self._none_differ, self.options, spacing=10))
        page = layouts.column(self.modifiers, self._options_page, None, spacing=18, margins=(18, 10, 18, 14))
        self._scroll = layouts.scrolling(page)
        self._rail = layouts.scrolling(layouts.column(self.rail), "sunken")
        self._side = layouts.scrolling(layouts.column(self.example), "sunken")
        for area, name in ((self._rail, "Topics"), (self._scroll, "Rules"), (self._side, "Worked example")):
            area.setAccessibleName(name)
        self._scroll.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.options.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        self.status.place.hide()
        middle = layouts.column((self._scroll, 1), self.checks, spacing=0)
        body = layouts.row(self._rail, (middle, 1), self._side, spacing=0)
        self.setLayout(layouts.column(self.bar, (body, 1), layouts.frame(role="rule"), self.status, spacing=0))

    def _connect(self) -> None:
        self.document.changed.connect(self._refresh)
        self.document.filing_changed.connect(self._show_state)
        self.document.opened.connect(self._greet)
        self.document.said.connect(self.status.say)
        self.rail.turned.connect(self.turn_to)
        self.options.changed.connect(self._take_options)
        self.example.changed.connect(self._show_example)
        self.modifiers.touched.connect(self.example.follow)
        self.modifiers.wanted_in_example.connect(self._show_case)
        self.modifiers.added.connect(self._bring_into_view)
        self.holder.preferences.changed.connect(self._fit)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._watch_keys)

    def _watch_keys(self, _: QWidget | None, field: QWidget | None) -> None:
        if field and self.isAncestorOf(field):
            field.installEventFilter(self)

    def _fit(self) -> None:
        """The menus have every command, so a narrow bar can do without the lesser buttons."""
        scaled = self.holder.preferences.scaled
        self._rail.setFixedWidth(min(scaled(210), self.width() * 2 // 9))
        self._side.setFixedWidth(min(max(scaled(440), self.width() // 3), self.width() * 2 // 5))
        for title in ("Undo", "Redo", "Start from", "Print"):
            self.buttons[title].setVisible(self.width() >= scaled(1000))

    def _refresh(self) -> None:
        rules = self.document.rules
        self.rail.refresh()
        self.options.show_rules(RULE_SETS[rules.based_on], rules.options)
        self.example.show_rules(rules)
        self._show_state()

    def _show_example(self) -> None:
        self.modifiers.refresh(trait for ship in self.example.battle.scenario.ships for trait in ship.traits)
        self.modifiers.show_verdicts(self.example.why_not_applied)
        self.checks.show_problems(self._problems())
        title = in_sentence(self.example.battle.scenario.title)
        self.status.hint(f"Change a number or add a modifier, and watch the example. Then test, play or print {title}.")

    def _problems(self) -> list[Problem]:
        """Those of the rules themselves come first, and then those that they have in the example's battle."""
        own = examine_rules(self.document.rules.document())[1]
        causes, title = {problem.cause for problem in own}, in_sentence(self.example.battle.scenario.title)
        met = [each for each in self.example.problems if each.cause not in causes]
        met = [each for each in met if not each.warning or each.place.startswith("modifier")]
        return own + [Problem(f"in {title}, {each.place}".rstrip(", "), each.cause, each.warning) for each in met]

    def _show_state(self) -> None:
        rules, path, counts = self.document.rules, self.document.path, {t: b.count for t, b in self.rail.topics.items()}
        filed = f"{to_qt(path.name)}{', changed' * self.document.modified}" if path else "not yet saved"
        changes = counted(counts[CHANGES], "change") if counts[CHANGES] else "no changes"
        self.bar.title.setText(rules.name)
        self.bar.facts.setText(f"{RULE_SETS[rules.based_on].name} with {changes} · {filed}")
        differing = counts[self.page] - (counts[MODIFIERS] if self.page == CHANGES else 0)
        self.modifiers.setVisible(self.page == MODIFIERS or (self.page == CHANGES and bool(rules.modifiers)))
        self.reset.setEnabled(bool(differing))
        self._none_differ.setVisible(self.page == CHANGES and not differing)
        self.title_changed.emit()

    def _take_options(self) -> None:
        was, now = self.document.draft, self.document.draft.with_options(self.options.values())
        keys = {key for key, _ in was.rules.options.items() ^ now.rules.options.items()}
        typing = isinstance(self.focusWidget(), QSpinBox) and self.focusWidget()
        self.document.edit("Change an option", now, (typing, keys) if typing else None)

    def _reset(self, page: str) -> None:
        kept = {
            k: v for k, v in self.options.values().items() if page not in (CHANGES, self.options.rows[k].option.topic)
        }
        self.document.edit("Reset the options", self.document.draft.with_options(kept))

    def _step(self, steps: int) -> None:
        pages = [page for page in PAGES if not self.rail.topics[page].isHidden()]
        self.turn_to(pages[(pages.index(self.page) + steps) % len(pages)])

    def _bring_into_view(self, card: QWidget) -> None:
        if self.page != CHANGES:
            self.turn_to(MODIFIERS)
        QTimer.singleShot(20, card, lambda: self._scroll.ensureWidgetVisible(card, 0, 10))  # once it is laid out

    def _show_case(self, modifier: Modifier) -> None:
        if not self.example.show_case(modifier):
            self.status.say(f"No attack between this battle's ships brings in {in_sentence(modifier.name)}.")

    def _playable(self, verb: str) -> Scenario | None:
        if self.example.scenario is None:
            errors = "\n".join(str(problem) for problem in self.example.problems if not problem.warning)
            title = in_sentence(self.example.battle.scenario.title)
            plain.warn(self, f"{title} cannot be {verb} by these rules.", errors)
        return self.example.scenario

    def _test(self) -> None:
        if scenario := self._playable("tested"):
            document, rules = self.example.battle.for_lab(self.document.rules)
            self.holder.lab(document, str(self.example.battle.path or scenario.title), rules)

    def _list_seats(self) -> None:
        self.seats.clear()
        sides = self.example.battle.scenario.sides
        seats = [(f"As {side.called}, against the computer", [other.id]) for side, other in (sides, sides[::-1])]
        for title, computer in (*seats, ("As both sides", []), ("Watch the computer", [side.id for side in sides])):
            self.seats.addAction(action(self.seats, plain.literal(title), partial(self._play, computer)))

    def _play(self, computer: list[str]) -> None:
        if scenario := self._playable("played"):
            seats = Seats(game := Game.unbegun(scenario))
            for side in computer:
                seats.set_level(side, _OPPONENT)
            self.holder.play(game)

    def _print(self) -> None:
        from navalgame.ui.export.actions import export_kit

        if scenario := self._playable("printed"):
            export_kit(self, scenario)

    def _use(self) -> None:
        document = self.document
        assert self._done
        if document.path and document.modified:
            headline = f"Save the changes to {in_sentence(to_qt(document.path.name))} too?"
            answer = plain.ask(self, headline, "", ["Save and use", "Use without saving"])
            if answer is None or (answer == 0 and not self.filing.save()):
                return
        document.history.setClean()
        self.holder.back()
        nameless = document.path is None and document.rules.name == UNNAMED
        self._done(evolve(document.rules, name="") if nameless else document.rules)
