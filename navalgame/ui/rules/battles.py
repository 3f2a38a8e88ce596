"""The battles on which rules can be tried."""

from contextlib import suppress
from functools import cached_property
from pathlib import Path

from attrs import define

from navalgame.core.scenario import Scenario
from navalgame.files.problems import BadFile
from navalgame.files.rule_files import RuleFile
from navalgame.files.scenario_reader import Reading, examine, scenario_from
from navalgame.files.scenario_rules import with_rules_written
from navalgame.files.scenarios import bundled_paths, document_of, load_document, own_paths
from navalgame.files.text import Document


@define(eq=False, slots=False)
class TrialBattle:
    scenario: Scenario  # by its own rules
    written: Document
    path: Path | None = None  # with none, another screen handed it over, and the rules replace all of its own

    @classmethod
    def given(cls, scenario: Scenario) -> "TrialBattle":
        return cls(scenario, document_of(scenario))

    @cached_property
    def document(self) -> Document:
        """The battle with its own rules spelt out."""
        return with_rules_written(self.written, RuleFile.in_force(self.scenario))

    def under(self, rules: RuleFile) -> Reading:
        if self.path is None:
            return examine(with_rules_written(self.written, rules))
        return examine(self.written, rules=rules, folder=self.path.parent)


def trial_battles() -> list[TrialBattle]:
    """Gives the bundled battles and those of the player's that can be played."""
    battles = []
    for path in (*bundled_paths().values(), *own_paths()):
        with suppress(BadFile):
            document = load_document(path)
            battles.append(TrialBattle(scenario_from(document, path, folder=path.parent), document, path))
    return battles
