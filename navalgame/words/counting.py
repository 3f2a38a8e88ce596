"""Numbers and lists in sentences."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

_PLURALS = {"die": "dice", "hex": "hexes", "battery": "batteries", "torpedo": "torpedoes"}
_SHARES = {"0": "none", "1/3": "a third", "2/3": "two thirds", "1/4": "a quarter", "3/4": "three quarters", "1": "all"}


def counted(number: float, noun: str) -> str:
    """Gives words such as "1 die" or "3 dice"."""
    *adjectives, last = noun.split()
    word = last if number == 1 else _PLURALS.get(last, f"{last}s")
    return " ".join((figure(number), *adjectives, word))


def figure(number: float) -> str:
    """Writes a number with no needless decimals."""
    return f"{number:.6f}".rstrip("0").rstrip(".").replace("-", "−")


def signed(number: int, noun: str = "") -> str:
    """Gives words such as "+1" or "−2 dice"."""
    return ("−" if number < 0 else "+") + (counted(abs(number), noun) if noun else str(abs(number)))


def span(first: int, last: int) -> str:
    return f"{first}–{last}" if last > first else str(first)


def share_of(share: Fraction, whole: str) -> str:
    """Gives words such as "half its value" or "a third of its hull"."""
    return f"half {whole}" if share * 2 == 1 else f"{_SHARES.get(str(share), share)} of {whole}"


def multiplied(times: int) -> str:
    """Gives words such as ", doubled" to follow an amount, or none if it stays as it is."""
    return {1: "", 2: ", doubled", 3: ", tripled", 4: ", quadrupled"}.get(times, f", times {times}")


def holding(phrases: Mapping[str, object]) -> list[str]:
    """Gives those of the phrases whose condition holds."""
    return [phrase for phrase, holds in phrases.items() if holds]


def joined(words: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def capitalised(text: str) -> str:
    """Unlike str.capitalize, this leaves the other letters alone."""
    return text[:1].upper() + text[1:]
