import pytest

from navalgame.drawing.theme import DARK, LEAST_CONTRAST, LIGHT, contrast
from navalgame.ui.style import colours_of

PAIRS = [
    *((text, ground) for text in ("ink", "muted", "link", "danger") for ground in ("hovered", "chosen")),
    ("ink", "progress"),
    ("on_bar", "bar_hovered"),
    ("on_accent", "accent_hovered"),
]


@pytest.mark.parametrize("theme", [LIGHT, DARK], ids=lambda theme: theme.name)
def test_text_is_legible_on_every_shade(theme):
    colours = colours_of(theme)
    assert [pair for pair in PAIRS if contrast(colours[pair[0]], colours[pair[1]]) < LEAST_CONTRAST] == []
