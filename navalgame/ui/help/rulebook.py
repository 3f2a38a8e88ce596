"""The rulebook's sections, read from its one source, and those that a battle uses."""

import re
from functools import cache

from attrs import frozen

from navalgame.core.scenario import Scenario
from navalgame.files.places import bundled
from navalgame.rulesets import RULE_SETS, rules_of

PREFACE = "0"
REFERENCE = re.compile(r"(?<![\d.,])[1-9]\.[1-9](?!\d)|(?<=Section )[1-9]")
_HEADING = re.compile(r"^#+ (?:(\d(?:\.\d)?)\.? )?(.+)\n", re.MULTILINE)
_CLOSE_RANGE = "7"


@frozen
class Section:
    number: str  # such as "5" or "5.5"
    title: str
    text: str  # Markdown, up to the next heading

    @property
    def chapter(self) -> str:
        return self.number.partition(".")[0]

    @property
    def heading(self) -> str:
        return self.title if self.number == PREFACE else f"{self.number} {self.title}"


@cache
def sections() -> dict[str, Section]:
    """By number, in order."""
    parts = _HEADING.split(bundled("resources", "rulebook.md").read_text(encoding="utf-8"))
    found = zip(parts[1::3], parts[2::3], parts[3::3], strict=True)
    return {number or PREFACE: Section(number or PREFACE, title, text.strip()) for number, title, text in found}


def numbers_for(scenario: Scenario) -> set[str]:
    """Its rule set's own sections, and those that it borrows from other chapters with all that they refer to."""
    named = set(RULE_SETS[scenario.rules].sections)
    borrowed = {number for number in named if "." in number}
    if "close-range" in rules_of(scenario).phases and _CLOSE_RANGE not in named:
        borrowed.add(_CLOSE_RANGE)
    referred = {number for section in _within(borrowed) for number in REFERENCE.findall(section.text)}
    return {section.number for section in _within({PREFACE} | named | borrowed | referred)}


def _within(numbers: set[str]) -> list[Section]:
    return [section for section in sections().values() if numbers & {section.number, section.chapter}]
