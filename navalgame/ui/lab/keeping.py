"""Saves rules among the player's rule files without a question: under a name of their own, and over no other file."""

import os
from itertools import count

from attrs import evolve

from navalgame.editing.rule_text import rule_file_text
from navalgame.files import limits
from navalgame.files.kinds import FileKind
from navalgame.files.outputs import check_output, safe_file_name
from navalgame.files.rule_files import RULES_SUFFIX, RuleFile, load_rule_file, own_rules_folder
from navalgame.files.text import write_safely
from navalgame.lab.subject import plays_alike
from navalgame.rulesets import RULE_SETS
from navalgame.ui.paths import from_qt
from navalgame.ui.widgets.rule_picker import listed_rules
from navalgame.words.house_rules import in_force


def already_kept(rules: RuleFile) -> RuleFile | None:
    return next((each for each in listed_rules() if plays_alike(each, rules)), None)


def keep(rules: RuleFile, beside: RuleFile) -> RuleFile:
    """Rules with no name are called after their first difference from `beside`. Raises OSError or BadFile."""
    differences = (change for change in _changes(rules) if change not in _changes(beside))
    stem = (rules.name or next(differences, "Rules B"))[: limits.NAME - 8]
    taken = {each.name.casefold() for each in listed_rules()}
    for number in count(1):
        name = f"{stem} {number}" if number > 1 else stem
        ending = f" {number}{RULES_SUFFIX}" if number > 1 else RULES_SUFFIX
        path = own_rules_folder() / from_qt(safe_file_name(stem, ending))
        if name.casefold() not in taken and not os.path.lexists(path):
            break
    path.parent.mkdir(parents=True, exist_ok=True)
    check_output(path, FileKind.RULES, force=True)  # there is no file to lose
    write_safely(path, rule_file_text(evolve(rules, name=name)))
    return load_rule_file(path)


def _changes(rules: RuleFile) -> list[str]:
    return [*(modifier.name for modifier in rules.modifiers), *in_force(RULE_SETS[rules.based_on], rules.options)]
