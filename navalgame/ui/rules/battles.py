"""The battles on which rules can be tried."""

from collections import Counter
from contextlib import suppress
from pathlib import Path

from attrs import evolve, frozen

from navalgame.core.scenario import Scenario
from navalgame.files.problems import BadFile
from navalgame.files.rule_files import RuleFile
from navalgame.files.scenario_reader import Reading, examine, scenario_from
from navalgame.files.scenario_rules import with_rules_written
from navalgame.files.scenarios import bundled_paths, document_of, load_document, own_paths
from navalgame.files.text import Document


@frozen(eq=False)
class TrialBattle:
    scenario: Scenario  # by the rules that the new ones are compared with
    written: Document
    path: Path | None = None  # with none, another screen handed it over, and the rules replace all of its own

    def for_lab(self, rules: RuleFile) -> tuple[Document, RuleFile]:
        """Gives the battle with its rules spelt out, and the rules to lay over it so that it is as `under` has it."""
        own = RuleFile.in_force(self.scenario)
        if self.path is None:
            shared = Counter(own.modifiers) & Counter(rules.modifiers)
            options = {key: value for key, value in own.options.items() if key in rules.options}
            own = evolve(own, options=options, modifiers=tuple(shared.elements()))
            rules = evolve(rules, modifiers=tuple((Counter(rules.modifiers) - shared).elements()))
        return with_rules_written(self.written, own), rules

    def under(self, rules: RuleFile) -> Reading:
        if self.path is None:
            return examine(with_rules_written(self.written, rules))
        return examine(self.written, rules=rules, folder=self.path.parent)


def trial_battles(given: Scenario | None, written: Document | None) -> list[TrialBattle]:
    """Gives the battles that can be played: the one that is given, the bundled ones and the player's."""
    battles = []
    for path in (*bundled_paths().values(), *own_paths()):
        with suppress(BadFile):
            document = load_document(path)
            battles.append(TrialBattle(scenario_from(document, path, folder=path.parent), document, path))
    return [_handed_over(given, written, battles), *battles] if given else battles


def _handed_over(given: Scenario, written: Document | None, listed: list[TrialBattle]) -> TrialBattle:
    """Gives the battle without the rules that are to be edited, as far as it can be played so."""
    battle = TrialBattle(given, written or document_of(given))
    filed = (each.scenario for each in listed if each.written == written and each.scenario != given)
    return evolve(battle, scenario=next(filed, None) or battle.under(RuleFile(given.rules)).scenario or given)
