"""A sweep: one number of the rules, tried at each of several values."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any

from attrs import evolve, frozen

from navalgame.core.modifier import MOST_ADD, MOST_DICE
from navalgame.core.names import bare
from navalgame.core.orders import did_you_mean
from navalgame.core.scenario import Scenario
from navalgame.files.fields import shown
from navalgame.files.problems import BadFile
from navalgame.files.rule_files import RuleFile
from navalgame.lab.subject import Subject
from navalgame.rulesets import RULE_SETS
from navalgame.rulesets.options import OF_CRITICALS, Option

MOST_VALUES = 21  # every number of dice that a modifier may have
_TWELFTHS = 12  # a fraction is counted in these, since they hold halves, thirds and quarters
_NUMBER = r"[-+]?[0-9]{1,10}"
_RANGE = re.compile(rf"({_NUMBER})(?:\.\.|:|to|-|–)({_NUMBER})(?:(?::|by)([0-9]{{1,10}}))?")
_VALUE = re.compile(rf"{_NUMBER}(/[1-9][0-9]{{0,5}})?|0?\.[0-9]{{1,6}}")


@frozen
class Dial:
    """A dial is a number that can be swept: an option, one entry of a list, or a modifier's dice or add."""

    key: str  # as `--sweep` takes it
    title: str
    now: Fraction
    bounds: tuple[int, int]  # in steps of 1 / `parts`
    name: str  # the option's key, or else "dice" or "add"
    entry: int | None = None  # its place in the option's list
    modifier: int | None = None  # its place among the modifiers
    parts: int = 1

    def turned(self, rules: RuleFile, value: Fraction) -> RuleFile:
        new: Any = str(value) if self.parts > 1 else int(value)
        if (place := self.modifier) is not None:
            modifiers = list(rules.modifiers)
            modifiers[place] = evolve(modifiers[place], **{self.name: new})
            return evolve(rules, modifiers=tuple(modifiers))
        options = {**rules.options, self.name: new}
        if self.entry is not None:
            entries = list(RULE_SETS[rules.based_on].chosen(rules.options)[self.name])
            options[self.name] = (*entries[: self.entry], new, *entries[self.entry + 1 :])
        return evolve(rules, options=options)


@frozen
class Sweep:
    dial: Dial
    values: tuple[Fraction, ...]  # rising

    @classmethod
    def over(cls, dial: Dial, values: Sequence[int | Fraction]) -> "Sweep":
        """Raises ValueError, with words for the player."""
        if not 2 <= (count := len(values if len(values) > MOST_VALUES else set(values))) <= MOST_VALUES:
            raise ValueError(f"a sweep has from 2 to {MOST_VALUES} values, not {count:,}")
        least, most = dial.bounds
        for value in values:
            if dial.parts > 1 and not 0 <= value < 1:
                raise ValueError(f"{dial.key} cannot be {value}; allowed: fractions below 1, such as 0,1/4,1/3,1/2")
            if dial.parts == 1 and (value.denominator > 1 or not least <= value <= most):
                raise ValueError(f"{dial.key} cannot be {value}; allowed: whole numbers from {least} to {most:,}")
        return cls(dial, tuple(sorted(set(map(Fraction, values)))))

    @classmethod
    def parse(cls, text: str, rules: RuleFile) -> "Sweep":
        """Reads text such as `ram_damage=1..4`, `gun_dice.heavy=2..8:2` or `Raking fire.dice=0,2,5`."""
        key, equals, written = text.rpartition("=")
        dial = _dial_named(key if equals else text, rules)
        written = "".join(written.split()).strip("[]\"'").replace("\N{MINUS SIGN}", "-")
        if equals and (ends := _RANGE.fullmatch(written)) and (step := int(ends[3] or 1)):
            first, last = sorted((int(ends[1]), int(ends[2])))
            return cls.over(dial, range(first, last + 1, step))
        if equals and all(map(_VALUE.fullmatch, written.split(","))):
            return cls.over(dial, [Fraction(value) for value in written.split(",")])
        raise ValueError(f"give {dial.key} its values after =, as FIRST..LAST, FIRST..LAST:STEP or a list with commas")

    @property
    def labels(self) -> list[str]:
        return [str(value).replace("-", "−") for value in self.values]

    def scenarios(self, subject: Subject, rules: RuleFile) -> list[Scenario]:
        """Gives the battle at each value. Raises ValueError, with words for the player."""
        scenarios = []
        for value in self.values:
            try:
                scenarios.append(subject.under(self.dial.turned(rules, value)))
            except BadFile as error:
                raise ValueError(f"the value {value} does not suit this battle: {error.problems[0]}") from None
        return scenarios


def dials(rules: RuleFile) -> list[Dial]:
    """Gives every number of these rules that has room to change, with the modifiers' first."""
    rule_set = RULE_SETS[rules.based_on]
    chosen = rule_set.chosen(rules.options)
    live = (each for each in rule_set.options if chosen["criticals"] != "off" or each.key not in OF_CRITICALS)
    options = (dial for option in live for dial in _option_dials(option, chosen[option.key]))
    return [*_modifier_dials(rules), *(dial for dial in options if dial.bounds[0] < dial.bounds[1])]


def _modifier_dials(rules: RuleFile) -> Iterator[Dial]:
    """Of a modifier's two numbers, one that it uses comes first. The second modifier of a name is "Name 2"."""
    uses: Counter[str] = Counter()
    for place, modifier in enumerate(rules.modifiers):
        uses[name := bare(modifier.name)] += 1
        name += f" {uses[name]}" if uses[name] > 1 else ""
        numbers = [("dice", "dice", modifier.dice, MOST_DICE), ("add", "added to each die", modifier.add, MOST_ADD)]
        for key, words, now, most in sorted(numbers, key=lambda number: not number[2]):
            yield Dial(f"{name}.{key}", f"{name}: {words}", Fraction(now), (-most, most), key, modifier=place)


def _option_dials(option: Option, value: Any) -> Iterator[Dial]:
    key = option.key
    if option.fraction:
        yield Dial(key, option.title, Fraction(value), (0, _TWELFTHS - 1), key, parts=_TWELFTHS)
    elif type(value) is int:
        yield Dial(
            key, option.title, Fraction(value), (0, len(option.choices) - 1) if option.choices else option.bounds, key
        )
    elif option.entries and not option.choices:
        fenced = option.bounds[0] - 1, *value, option.bounds[1] + 1
        for place, (entry, now) in enumerate(zip(option.entries, value, strict=False)):
            bounds = (fenced[place] + 1, fenced[place + 2] - 1) if option.rising else option.bounds
            title = f"{option.title}: {f'face {entry}' if entry.isdigit() else entry}"
            yield Dial(f"{key}.{place + 1}", title, Fraction(now), bounds, key, place)


def _dial_named(key: str, rules: RuleFile) -> Dial:
    """An entry of a list goes by its number or its name, and a modifier's name alone stands for its first number."""
    listed, named = dials(rules), dict[str, Dial]()
    for dial in listed:
        named.setdefault(_spelt(dial.key), dial)
    for dial in listed:
        if dial.entry is not None:
            named.setdefault(_spelt(f"{dial.name} {dial.title.partition(': ')[2]}"), dial)
        elif dial.modifier is not None:
            named.setdefault(_spelt(dial.key.rpartition(".")[0]), dial)
    exact = key.strip().casefold()  # it alone tells "Gunnery +1" from "Gunnery -1"
    for dial in listed:
        if exact in (dial.key.casefold(), dial.modifier is not None and dial.key.rpartition(".")[0].casefold()):
            return dial
    if found := named.get(_spelt(key)):
        return found
    if _spelt(key) in OF_CRITICALS and RULE_SETS[rules.based_on].chosen(rules.options)["criticals"] == "off":
        raise ValueError(f"{_spelt(key)} does nothing while criticals is off; add --set criticals=defence")
    entries = [dial for dial in listed if dial.entry is not None and dial.name == _spelt(key)]
    hint = did_you_mean(key.strip(), [dial.key for dial in listed])
    cause = f"there is no number {shown(key)}{hint}; these rules have"
    if entries:
        cause = f"{_spelt(key)} is a list; sweep one of its entries"
    raise ValueError(cause + ":" + "".join(f"\n  {dial.key} = {dial.now} ({dial.title})" for dial in entries or listed))


def _spelt(key: str) -> str:
    return re.sub(r"[\W_]+", "_", key.casefold()).strip("_")
