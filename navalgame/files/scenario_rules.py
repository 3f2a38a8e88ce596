"""Works out a scenario's rules from its rule set or rule file, its own keys, and any that stand in (rule 10.1)."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from attrs import evolve

from navalgame.core.modifier import RULE_WORDS, Modifier
from navalgame.core.orders import did_you_mean
from navalgame.core.scenario import Ship
from navalgame.files import limits
from navalgame.files.documents import changed, standardised
from navalgame.files.fields import Table, as_word, harmless, shown, standard_key
from navalgame.files.house_rules import read_house_rules
from navalgame.files.modifiers import read_modifiers
from navalgame.files.problems import BadFile, Problem
from navalgame.files.rule_files import (
    RULES_SUFFIX,
    RuleFile,
    idle_options,
    load_rules_document,
    locate_rules,
    salvage_rules,
)
from navalgame.files.text import Document
from navalgame.rulesets import RULE_SETS
from navalgame.rulesets.recipes import RuleSet

RULES_KEYS = "rules", "rules_name", "rules_notes", "options", "modifiers"
RULE_FILE = "rule file"  # begins the place of each problem that lies in one


def named_rules(top: Table, folder: Path | None) -> RuleFile | None:
    """Reads the rule set, or what is sound in the rule file, that `rules` names. Its problems become the scenario's."""
    if (name := rule_file_name(top.values)) is None:
        based_on = top.read("rules", _rule_set_id)
        return RuleFile(based_on) if based_on else None
    try:
        source = str(path := locate_rules(name, folder))
        rules, problems = salvage_rules(load_rules_document(path), path)
    except BadFile as error:
        source, rules, problems = error.source, None, list(error.problems)
    file = f"{RULE_FILE} {harmless(source, 300)}"
    top.problems += [evolve(each, place=f"{file}, {each.place}" if each.place else file) for each in problems]
    return rules


def rule_file_name(document: Document) -> str | None:
    """Gives the scenario's `rules`, if that names a file."""
    name = document.get("rules")
    return name.strip() if isinstance(name, str) and name.strip().lower().endswith(RULES_SUFFIX) else None


def with_rule_file_located(document: Document, folder: Path | None) -> Document:
    """Copies a sound scenario with the full path of any rule file, so that it can be read without its folder."""
    name = rule_file_name(document := standardised(document))
    return changed(document, {"rules": str(locate_rules(name, folder).absolute())} if name else {})


def with_rules_written(document: Document, rules: RuleFile) -> Document:
    """Copies a scenario with these as all of its rules, spelt out so that it needs no rule file."""
    keys = rules.document()
    values = rules.based_on, keys.get("name"), keys.get("notes"), keys.get("options"), keys.get("modifiers")
    return changed(standardised(document), dict(zip(RULES_KEYS, values, strict=True)))


def _rule_set_id(value: object) -> str:
    try:
        return as_word(value, RULE_SETS)
    except ValueError as error:
        raise ValueError(f"{error}, or the name of a rule file ending in {RULES_SUFFIX}") from None


def rules_in_force(
    top: Table, table: Table, named: RuleFile | None, stand_in: RuleFile | None, house_rules: Mapping[str, object]
) -> RuleFile | None:
    """Gives all the rules as one. `table` and the other options are laid in the order of 10.1, then `house_rules`."""
    own_modifiers, own_name, own_notes = read_modifiers(top), top.text("rules_name"), top.prose("rules_notes")
    if stand_in and named and (cause := why_rules_do_not_fit(stand_in, named.based_on)):
        top.problems.append(Problem(f"{RULE_FILE} {harmless(stand_in.source or stand_in.name, 300)}", cause))
        stand_in = None
    rules = stand_in or named
    if rules is None:
        return None
    rule_set = RULE_SETS[rules.based_on]
    lower, upper = (table.values, rules.options) if stand_in else (rules.options, table.values)
    laid = _laid_over(lower, upper, rule_set) | {standard_key(key): value for key, value in house_rules.items()}
    table.values = {key: value for key, value in laid.items() if value is not None}
    modifiers = rules.modifiers + own_modifiers
    if len(modifiers) > limits.MODIFIERS:
        top.error(f"with its rule file's, it has {len(modifiers)} modifiers, past the limit of {limits.MODIFIERS}")
    name, notes = (rules.name, rules.notes) if rules.name else (own_name, own_notes)
    rules = RuleFile(rules.based_on, name, notes, read_house_rules(table, rule_set), modifiers)
    top.problems += idle_options(rules)
    return rules


def why_rules_do_not_fit(rules: RuleFile, rule_set: str) -> str | None:
    """Says why a rule file cannot stand in for this rule set, if it rates ships in another way."""
    fitting = [each.id for each in RULE_SETS.values() if each.ratings == RULE_SETS[rule_set].ratings]
    if rules.based_on in fitting:
        return None
    return (
        f"based_on is {rules.based_on}, but this battle's ships are rated for {rule_set}; allowed: {', '.join(fitting)}"
    )


def _laid_over(lower: Mapping[str, object], upper: Mapping[str, object], rule_set: RuleSet) -> dict[str, object]:
    """A lower option that applies only with another is dropped if the upper layer turns that one off."""
    needs = {option.key: option.needs for option in rule_set.options if option.needs}
    idle = {key for key, (other, value) in needs.items() if str(upper.get(other, value)).lower() != value}
    return {key: value for key, value in lower.items() if key not in idle} | dict(upper)


def unknown_words(modifiers: Iterable[Modifier], ships: Iterable[Ship]) -> Iterator[Problem]:
    known = {*RULE_WORDS, *(trait for ship in ships for trait in ship.traits)}
    for modifier in modifiers:
        for word in sorted(modifier.words - known):
            cause = f"no ship has the trait {shown(word)}{did_you_mean(word, known)}"
            cause += f"; the rules' own words are {', '.join(RULE_WORDS)}"
            yield Problem(f"modifier {harmless(modifier.name, 60)}", cause, True)
