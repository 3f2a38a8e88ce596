"""The worked example: one attack in a battle of the player's choice, before and after the new rules."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QWidget

from navalgame.core.modifier import Modifier
from navalgame.core.names import in_sentence
from navalgame.core.scenario import Scenario
from navalgame.files.problems import Problem
from navalgame.files.rule_files import RuleFile
from navalgame.files.scenario_rules import why_rules_do_not_fit
from navalgame.queries.chances import fates
from navalgame.queries.example import Example, Worked, example_for, first_example, worked
from navalgame.rulesets import rules_of
from navalgame.ui.editor.fields import ChoiceBox
from navalgame.ui.preferences import Preferences
from navalgame.ui.rules.battles import TrialBattle
from navalgame.ui.rules.example_form import ExampleForm
from navalgame.ui.rules.pictures import DicePicture, OddsPicture, SeaPicture
from navalgame.ui.widgets import layouts, plain
from navalgame.words.counting import capitalised
from navalgame.words.dice import percent, volley_words
from navalgame.words.standing import fate_name

_DICE_TIP = "Before is without your changes. Each die shows the lowest face that counts; new dice have a ring."
_RECOIL = "Average to the rammer"
_TELLING_DICE = 3
_UNTOLD = 0.0005  # a fate less likely than this has no line
_MOST_TOLD = 4  # batteries, and modifiers that do not apply


def figures(case: Worked) -> dict[str, float]:
    """Gives the averages, whose titles begin with that word, and then the chances."""
    odds, target = case.odds.get(case.target.id), case.target
    if odds is None:
        return {"Average damage": 0}
    found = {"Average damage": odds.expected, "Any damage": 1 - odds.damage.get(0, 0)}
    for status, chance in fates(case.state, target, odds.damage).items():
        if status != target.status:
            found[capitalised(fate_name(target.ship, status))] = chance
    if odds.critical:
        found["Critical hit"] = odds.critical
    if recoil := case.odds.get(case.attacker.id):
        found[_RECOIL] = recoil.expected
    return found


def _merit(battle: TrialBattle) -> tuple[bool, bool, int]:
    """The best battle to begin with is the one handed over, or else a small one with guns of weight on both sides."""
    scenario, rated = battle.scenario, rules_of(battle.scenario).guns.rated_dice
    armed = {ship.side for ship in scenario.ships if rated(*ship.guns) >= _TELLING_DICE}
    return not battle.path, len(armed) == len(scenario.sides), -len(scenario.ships)


class ExamplePanel(QWidget):
    """Until the player sets the example by hand, it follows the modifier that is being edited."""

    changed = Signal()

    def __init__(self, preferences: Preferences, battles: Sequence[TrialBattle], battle: TrialBattle) -> None:
        super().__init__()
        self._battles, self.battle = battles, battle
        self._rules = RuleFile(battle.scenario.rules)
        self._follows = True
        self.example = first_example(battle.scenario)
        self.scenario: Scenario | None = None  # the battle by the new rules, if it can be played by them
        self.problems: Sequence[Problem] = ()  # that it has by them
        self._verdicts: dict[Modifier, str | None] = {}
        self.battles = ChoiceBox("Battle", self._choose_battle, {})
        self.battles.setToolTip(
            plain.tooltip("Its ships make the example. It is also the one to test, play and print.")
        )
        self.form = ExampleForm()
        self.form.entered.connect(self._enter)
        self._pictures = sea, dice, odds = SeaPicture(preferences), DicePicture(preferences), OddsPicture(preferences)
        self.figures: dict[str, tuple[str, str]] = {}
        dice.setToolTip(plain.tooltip(_DICE_TIP))
        self._table = QGridLayout()
        self._table.setHorizontalSpacing(16)
        self._table.setVerticalSpacing(1)
        self._table.setColumnStretch(0, 1)
        self.refusal, self.account = plain.label(role="warning", wrap=True), plain.label(role="muted", wrap=True)
        parts = self.form, (sea, 1), self.refusal, dice, self._table, (odds, 2), self.account
        self._body = layouts.frame(layouts.column(*parts, spacing=8))
        self._nothing = plain.label("This battle cannot be played by these rules. See the checks.", "danger", wrap=True)
        head = layouts.row(plain.label("Example", "heading"), (self.battles, 1), spacing=12)
        self.setLayout(layouts.column(head, self._nothing, (self._body, 1), spacing=6, margins=(14, 10, 14, 10)))
        self.layout().setAlignment(Qt.AlignmentFlag.AlignTop)  # type: ignore[union-attr]
        preferences.changed.connect(self._work_out)

    def show_rules(self, rules: RuleFile) -> None:
        self._rules = rules
        fitting = [
            each
            for each in self._battles
            if each.scenario.rules == rules.based_on
            or (each.path is None and not why_rules_do_not_fit(rules, each.scenario.rules))
        ]
        if self.battle not in fitting:
            self.battle = max(fitting, key=_merit)
            self.example, self._follows = first_example(self.battle.scenario), True
        self.battles.offer({each: each.scenario.title for each in fitting})
        self.battles.show_value(self.battle)
        reading = self.battle.under(rules)
        self.scenario, self.problems = reading.scenario, reading.problems
        self._work_out()

    def why_not_applied(self, modifier: Modifier) -> str | None:
        return self._verdicts.get(modifier, "the battle cannot be played")

    def follow(self, modifier: Modifier) -> None:
        if self._follows and self.why_not_applied(modifier):
            self.show_case(modifier)

    def follow_any(self) -> None:
        """Brings in the first modifier, unless one applies already."""
        if all(map(self.why_not_applied, self._rules.modifiers)):
            for modifier in self._rules.modifiers[:1]:
                self.follow(modifier)

    def show_case(self, modifier: Modifier) -> bool:
        """Sets the example so that the modifier applies, and says whether this battle has such a case."""
        if example := self.scenario and example_for(self.scenario, self.example, modifier):
            self.example, self._follows = example, True
            self._work_out()
        return bool(example)

    def _choose_battle(self, battle: TrialBattle) -> None:
        if battle is not self.battle:
            self.battle, self.example, self._follows = battle, first_example(battle.scenario), True
            self.show_rules(self._rules)
            self.follow_any()

    def _enter(self, example: Example) -> None:
        self.example, self._follows = example, False
        self._work_out()

    def _work_out(self) -> None:
        self._nothing.setVisible(self.scenario is None)
        self._body.setVisible(self.scenario is not None)
        after = worked(self.scenario, self.example) if self.scenario else None
        self._verdicts = {each: after.why_not_applied(each) for each in self._rules.modifiers} if after else {}
        if self.scenario and after:
            before = worked(self.battle.scenario, self.example)
            self.form.show_example(self.scenario, self.example)
            for picture in self._pictures:
                picture.show_cases(before, after)
            self.refusal.setText(f"{capitalised(after.refusal.named)}." if after.refusal else "")
            self.refusal.setVisible(after.refusal is not None)
            self._show_figures(figures(before), figures(after))
            self.account.setText("\n".join(self._account(after)))
        self.changed.emit()

    def _show_figures(self, before: dict[str, float], after: dict[str, float]) -> None:
        def written(title: str, number: float) -> str:
            return f"{number:.2f}" if title.startswith("Average") else percent(number, 1)

        pairs = {title: (before.get(title, 0), after.get(title, 0)) for title in {**before, **after}}
        told = [title for title, pair in pairs.items() if max(pair) >= _UNTOLD or title == "Average damage"]
        told.sort(key=lambda title: title == _RECOIL)
        shown = {title: (written(title, pairs[title][0]), written(title, pairs[title][1])) for title in told}
        if shown != self.figures:
            self.figures = shown
            layouts.empty(self._table)
            for row, (title, (was, now)) in enumerate(shown.items()):
                cells = (title, ""), (was, "muted"), ("→", "muted"), (now, "muted" if was == now else "strong")
                for column, (text, role) in enumerate(cells):
                    cell = plain.label(text, role, wrap=not column)
                    cell.setAlignment(Qt.AlignmentFlag.AlignRight if column else Qt.AlignmentFlag.AlignLeft)
                    self._table.addWidget(cell, row, column)

    def _account(self, case: Worked) -> list[str]:
        lines, strike = [], case.strike
        for volley in strike.volleys[:_MOST_TOLD] if strike else ():
            assert strike
            hit, save = volley_words(case.state.position, case.state.rules.ratings, strike, volley)
            lines.append(f"{capitalised(hit)}. Against it: {save}.")
        idle = [(each.name, why) for each in self._rules.modifiers if (why := self.why_not_applied(each))]
        return [
            *dict.fromkeys(lines),
            *(f"{in_sentence(name)} does not apply: {why}." for name, why in idle[:_MOST_TOLD]),
        ]
