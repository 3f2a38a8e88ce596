"""Reads back the unsaved rules that have outlived a crash."""

from typing import Any

from navalgame.editing.rule_draft import RuleDraft
from navalgame.files import places
from navalgame.files.rule_files import examine_rules
from navalgame.files.text import parse_toml
from navalgame.ui.crash_copies import Abandoned, abandoned_in


def lost_rules() -> list[Abandoned]:
    return abandoned_in(places.home("recovery", "rules"), _kept_draft)


def _kept_draft(kept: dict[str, Any]) -> RuleDraft:
    parse_toml(kept["source"], "")
    if (rules := examine_rules(dict(kept["rules"]))[0]) is None:
        raise ValueError("the copy is damaged")
    return RuleDraft(rules, kept["source"])
