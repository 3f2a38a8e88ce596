"""Rule files: a rule set with a player's own options and modifiers (rule 10.1)."""

import os
from collections.abc import Iterator, Mapping
from pathlib import Path

from attrs import field, frozen

from navalgame.core.modifier import RULE_WORDS, Modifier
from navalgame.core.orders import did_you_mean
from navalgame.core.rules import Rules
from navalgame.core.scenario import OptionValue, Scenario
from navalgame.files import limits, places
from navalgame.files.fields import Table, harmless, shown
from navalgame.files.house_rules import options_document, options_table, read_house_rules
from navalgame.files.kinds import FileKind
from navalgame.files.modifiers import modifiers_document, read_modifiers
from navalgame.files.problems import BadFile, Problem
from navalgame.files.text import Document, PathLike, kind_of, parse_toml, read_text
from navalgame.rulesets import RULE_SETS
from navalgame.rulesets.options import OF_CRITICALS
from navalgame.rulesets.recipes import RuleSet

RULES_FORMAT = 1
RULES_SUFFIX = ".toml"


@frozen
class RuleFile:
    based_on: str  # the id of a rule set
    name: str = ""
    notes: str = ""
    options: Mapping[str, OptionValue] = field(factory=dict, hash=False)  # only those that it sets
    modifiers: tuple[Modifier, ...] = ()
    source: str = field(default="", eq=False)  # what to call it in a message

    @classmethod
    def in_force(cls, scenario: Scenario) -> "RuleFile":
        """Gives all the rules that a battle is played by, its own options and modifiers included."""
        return cls(scenario.rules, scenario.rules_name, scenario.rules_notes, scenario.options, scenario.modifiers)

    @property
    def rules(self) -> Rules:
        return RULE_SETS[self.based_on].rules(self.options, self.modifiers)

    def document(self) -> Document:
        """Writes the keys that give these rules back."""
        keys = {"format": RULES_FORMAT, "name": self.name, "based_on": self.based_on, "notes": self.notes}
        tables = {"options": options_document(self.options), "modifiers": modifiers_document(self.modifiers)}
        return {key: value for key, value in (keys | tables).items() if value}


def examine_rules(document: Document, source: PathLike = "") -> tuple[RuleFile | None, list[Problem]]:
    """Gives the rules, or None if there is any error, and every problem. With no name, they take the file's."""
    rules, problems = salvage_rules(document, source)
    problems += idle_options(rules) if rules else []
    return rules if all(problem.warning for problem in problems) else None, problems


def salvage_rules(document: Document, source: PathLike) -> tuple[RuleFile | None, list[Problem]]:
    """Gives all that is sound in the rules, or None if even their rule set is unknown, and every problem."""
    problems: list[Problem] = []
    top = Table(document, "", problems)
    if not top.values:
        top.error("it is empty")
    if not top.values or not top.check_format(RULES_FORMAT):
        return None, problems
    table = options_table(top, "format", "name", "based_on", "notes", "options", "modifiers")
    if "based_on" not in top:
        top.error(f"based_on is missing; allowed: {', '.join(RULE_SETS)}")
    name, based_on, notes = top.text("name"), top.word("based_on", RULE_SETS), top.prose("notes")
    options = read_house_rules(table, RULE_SETS[based_on] if based_on else _likeliest_set(table))
    modifiers = read_modifiers(top)
    if not based_on:
        return None, problems
    return RuleFile(based_on, name or harmless(Path(source).stem), notes, options, modifiers, str(source)), problems


def _likeliest_set(options: Table) -> RuleSet:
    """Finds the rule set that has the least to say against these options, so that their own errors are still found."""

    def errors(rule_set: RuleSet) -> int:
        read_house_rules(trial := Table(options.values, "", []), rule_set)
        return trial.errors()

    return min(RULE_SETS.values(), key=errors)


def misspelt_words(rules: RuleFile) -> list[Problem]:
    """Warns of each word that is nearly one of the rules' own. Only a scenario can tell whether it is a trait."""
    return [
        Problem(f"modifier {number} ({harmless(modifier.name, 60)})", f"{shown(word)} is taken as a trait{hint}", True)
        for number, modifier in enumerate(rules.modifiers, 1)
        for word in sorted(modifier.words - set(RULE_WORDS))
        if (hint := did_you_mean(word, RULE_WORDS))
    ]


def idle_options(rules: RuleFile) -> list[Problem]:
    """Warns of each change to critical hits in rules that have none."""
    values, standard = (RULE_SETS[rules.based_on].chosen(options) for options in (rules.options, {}))
    idle = [key for key in OF_CRITICALS if values["criticals"] == "off" and values[key] != standard[key]]
    return [Problem("[options]", f"{key} does nothing while criticals is off", True) for key in idle]


def load_rules_document(path: PathLike) -> Document:
    return parse_toml(read_text(path, limits.RULES_BYTES, FileKind.RULES), path)


def load_rule_file(path: PathLike) -> RuleFile:
    """Raises BadFile with every error."""
    rules, problems = examine_rules(load_rules_document(path), path)
    if rules is None:
        raise BadFile(path, [problem for problem in problems if not problem.warning])
    return rules


def own_rules_folder() -> Path:
    return places.home("rules")


def broken_rule_files() -> Iterator[BadFile]:
    """Gives the errors of each of the player's that cannot be used."""
    for path in places.toml_files(own_rules_folder()):
        try:
            load_rule_file(path)
        except BadFile as error:
            yield error


def bundled_rules_folder() -> Path:
    return places.bundled("resources", "rules")


def locate_rules(name: str, beside: Path | None) -> Path:
    """Looks for a rule file in the folder `beside`, then among the player's, then among the bundled. Raises BadFile."""
    folders = [*([beside] if beside else []), own_rules_folder(), bundled_rules_folder()]
    listed = []
    for folder in folders:
        if os.path.isfile(path := folder / name.replace("\\", "/")):  # noqa: PTH113 (it never raises)
            return path
        listed += places.toml_files(folder)
        if alike := [path for path in listed if name.casefold() in (path.name.casefold(), path.stem.casefold())]:
            return alike[0]
    stems = (path.stem for path in listed if kind_of(path) is FileKind.RULES)
    hint = did_you_mean(name.lower().removesuffix(RULES_SUFFIX), stems, RULES_SUFFIX)
    where = ", in ".join(str(folder.absolute()) for folder in folders[:-1])
    raise BadFile(name, f"there is no such rule file{hint} in {where} or among the bundled ones")


def rules_named(name: PathLike) -> RuleFile:
    """Reads what `--rules` names: a path, a rule set's id, or a player's or a bundled rule file. Raises BadFile."""
    name = os.fspath(name)
    if name.lower() in RULE_SETS and not os.path.isfile(name):  # noqa: PTH113
        return RuleFile(name.lower(), source=name)
    return load_rule_file(name if os.path.lexists(name) else locate_rules(name, Path()))
