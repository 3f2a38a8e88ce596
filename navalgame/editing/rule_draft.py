"""Rules that are being edited, with the text of the file that they came from."""

import os
from collections.abc import Mapping
from itertools import count
from pathlib import Path

from attrs import evolve, frozen

from navalgame.core.modifier import Modifier
from navalgame.core.scenario import OptionValue
from navalgame.editing.rule_text import rule_file_text
from navalgame.files.fields import harmless
from navalgame.files.problems import BadFile
from navalgame.files.rule_files import RuleFile, bundled_rules_folder, examine_rules, salvage_rules
from navalgame.files.text import PathLike, parse_toml
from navalgame.rulesets import RULE_SETS

UNNAMED = "My rules"


@frozen
class RuleDraft:
    """Its rules are always sound."""

    rules: RuleFile
    source: str = ""  # the text whose comments are kept

    @classmethod
    def parse(cls, text: str, name: PathLike = "") -> "RuleDraft":
        """Raises BadFile with every error."""
        rules, problems = examine_rules(parse_toml(text, name), name)
        if rules is None:
            raise BadFile(name, [problem for problem in problems if not problem.warning])
        return cls(rules, text)

    def text(self) -> str:
        return rule_file_text(self.rules, self.source)

    def with_rules(self, **changes: object) -> "RuleDraft":
        return evolve(self, rules=evolve(self.rules, **changes))  # type: ignore[arg-type]

    def with_options(self, changed: Mapping[str, OptionValue | None]) -> "RuleDraft":
        """None is the standard value. A file that spells that out goes on doing so, since it overrides a scenario's."""
        standard = RULE_SETS[self.rules.based_on].chosen({})
        spelt = {key: value for key, value in self.rules.options.items() if value == standard[key]}
        options = spelt | {key: value for key, value in changed.items() if value is not None}
        return self.with_rules(options=options).based_on(self.rules.based_on)

    def based_on(self, rule_set: str) -> "RuleDraft":
        """Keeps the options that this rule set can take."""
        sound, _ = salvage_rules(evolve(self.rules, based_on=rule_set, modifiers=()).document(), "")
        assert sound
        values, options = RULE_SETS[rule_set].chosen(sound.options), RULE_SETS[rule_set].options
        idle = {option.key for option in options if option.needs and values[option.needs[0]] != option.needs[1]}
        return self.with_rules(based_on=rule_set, options={k: v for k, v in sound.options.items() if k not in idle})

    def with_modifiers(self, start: int, stop: int, *modifiers: Modifier) -> "RuleDraft":
        """Puts these in the place of a slice of the list."""
        listed = self.rules.modifiers
        new = self.with_rules(modifiers=(*listed[:start], *modifiers, *listed[stop:]))
        if self.source and len(modifiers) != stop - start:  # written now, while it is plain whose comments are whose
            return evolve(new, source=rule_file_text(new.rules, self.text()))
        return new

    def unused_name(self, name: str) -> str:
        taken, stem = {modifier.name for modifier in self.rules.modifiers}, harmless(name, 110)
        return next(each for n in count(1) if (each := f"{stem} {n}" if n > 1 else stem) not in taken)


def is_bundled(path: Path) -> bool:
    return os.path.realpath(path.parent) == os.path.realpath(bundled_rules_folder())
