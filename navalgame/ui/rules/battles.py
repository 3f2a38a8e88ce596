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
    scenario: Scenario  # by its own rules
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


def trial_battles(given: Scenario | None) -> list[TrialBattle]:
    """Gives the battles that can be played: the one that is given, the bundled ones and the player's."""
    battles = []
    for path in (*bundled_paths().values(), *own_paths()):
        with suppress(BadFile):
            document = load_document(path)
            battles.append(TrialBattle(scenario_from(document, path, folder=path.parent), document, path))
    if given:
        # A file says how its ships are rated, so that they follow the options. A bare scenario has only the results.
        for written in (*(each.written for each in battles if each.scenario.title == given.title), document_of(given)):
            if (battle := TrialBattle(given, written)).under(RuleFile.in_force(given)).scenario == given:
                return [battle, *battles]
    return battles
