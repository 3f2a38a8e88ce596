"""Numbers and lists in sentences."""

from collections.abc import Sequence

_PLURALS = {"die": "dice", "hex": "hexes", "battery": "batteries", "torpedo": "torpedoes"}


def counted(number: float, noun: str) -> str:
    """Such as "1 die" or "3 dice"."""
    *adjectives, last = noun.split()
    word = last if number == 1 else _PLURALS.get(last, f"{last}s")
    return " ".join((figure(number), *adjectives, word))


def figure(number: float) -> str:
    """With no needless decimals."""
    return f"{number:.6f}".rstrip("0").rstrip(".").replace("-", "−")


def joined(words: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def capitalised(text: str) -> str:
    """Unlike str.capitalize, it leaves the other letters alone."""
    return text[:1].upper() + text[1:]
