import math
from itertools import product

import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor

from navalgame.drawing import lettering
from navalgame.drawing.theme import DARK, LIGHT, THEMES, contrast, side_style, style_of
from tests.battles import scenario, ship
from tests.drawing.pixels import painted

GROUNDS = {
    ("paper", "raised", "sunken"): ("ink", "muted", "link", "danger", "warning", "good"),
    ("bar", "bar_raised"): ("on_bar", "on_bar_muted"),
    ("accent",): ("on_accent",),
    ("felt",): ("on_felt", "on_felt_muted"),
}
# What is left of linear red, green and blue without each kind of cone (Machado, Oliveira and Fernandes, 2009).
COLOUR_BLINDNESS = {
    "protanopia": ((0.152, 1.053, -0.205), (0.115, 0.786, 0.099), (-0.004, -0.048, 1.052)),
    "deuteranopia": ((0.367, 0.861, -0.228), (0.280, 0.673, 0.047), (-0.012, 0.043, 0.969)),
    "tritanopia": ((1.256, -0.077, -0.179), (-0.078, 0.931, 0.148), (0.005, 0.691, 0.304)),
}


def fills(**sides):
    battle = scenario(ship("red1", "A1", "E"), ship("blue1", "C1", "W"), **sides)
    return [side_style(battle, side.id, LIGHT).fill for side in battle.sides]


def test_contrast_is_the_wcag_ratio():
    assert contrast("#000000", "#ffffff") == pytest.approx(21)
    assert contrast("#ffffff", "#767676") == pytest.approx(4.54, abs=0.01)


@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
def test_text_is_legible_on_every_ground(theme):
    for grounds, inks in GROUNDS.items():
        for ground, ink in product(grounds, inks):
            assert contrast(getattr(theme, ground), getattr(theme, ink)) >= 4.5, (ink, ground)
    chart = theme.chart
    for ground in (chart.deep, chart.shallows):
        assert contrast(chart.water_text, ground) >= 4.5
    for ground in (chart.shore, chart.hill, chart.summit):
        assert contrast(chart.land_text, ground) >= 4.5
    assert contrast(chart.line, chart.margin) >= 4.5


@pytest.mark.parametrize("theme", [LIGHT, DARK], ids=["light", "dark"])
def test_any_side_colour_stays_legible(theme):
    for colour in [None, *(QColor(*rgb).name() for rgb in product((0, 119, 255), repeat=3))]:
        style = style_of(1, theme, colour)
        assert style.fill == (colour or theme.sides[1])
        pairs = [(style.fill, style.on_fill), (theme.bar, style.on_bar)]
        pairs += [(ground, style.text) for ground in (theme.paper, theme.raised, theme.sunken)]
        assert min(contrast(*pair) for pair in pairs) >= 4.5, colour


@pytest.mark.parametrize("theme", [LIGHT, DARK], ids=["light", "dark"])
@pytest.mark.parametrize("kind", COLOUR_BLINDNESS)
def test_colour_blind_players_can_tell_the_sides_apart(theme, kind):
    def seen(colour):
        linear = [channel**2.2 for channel in QColor(colour).getRgbF()[:3]]
        left = (sum(a * b for a, b in zip(row, linear, strict=True)) for row in COLOUR_BLINDNESS[kind])
        return [max(0, channel) ** (1 / 2.2) for channel in left]

    assert math.dist(*map(seen, theme.sides)) > 0.45
    assert style_of(0, theme).shape != style_of(1, theme).shape


def test_sides_get_the_colours_that_their_names_and_scenario_imply():
    blue, red = LIGHT.sides
    assert fills(red={"name": "Union"}, blue={"name": "Confederacy"}) == [blue, red]
    assert fills() == [red, blue]
    assert fills(red={"name": "Red Fleet"}, blue={"name": "Red Squadron"}) == [red, blue]
    assert fills(red={"name": "A", "colour": "#cc2200"}, blue={"name": "B"}) == ["#cc2200", blue]
    assert fills(blue={"colour": red}) == [blue, red]


@pytest.mark.parametrize("second", ["grey", "#838383"])
def test_two_sides_that_ask_for_one_colour_are_told_apart(second):
    first, other = map(QColor, fills(red={"colour": "grey"}, blue={"colour": second}))
    assert first.saturation() < 40 < other.saturation()


def test_arabic_is_never_set_in_italics():
    sloped, upright = (
        painted(lambda p, f=font: lettering.draw_text(p, QRectF(0, 0, 150, 30), "المحروسة", f, "black"))
        for font in (lettering.sans(20, italic=True), lettering.sans(20))
    )
    assert sloped == upright


def test_text_is_measured_without_the_preferred_fonts(monkeypatch):
    monkeypatch.setattr(lettering, "SANS", ("No Such Font", "Nor This"))
    assert 40 < lettering.text_width("Monitor", lettering.sans(20)) < 120


def test_wrapping_loses_nothing_and_fits_even_without_spaces():
    font, text = lettering.sans(12), "A short line, then " + "W" * 60
    lines = lettering.wrap(text, font, 100)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert max(lettering.text_width(line, font) for line in lines) <= 100


def test_a_standard_colour_follows_the_theme():
    battle = scenario(ship("red1", "A1", "E"), ship("blue1", "C1", "W"), red={"colour": LIGHT.sides[1]})
    assert side_style(battle, "red", DARK).fill == DARK.sides[1]


@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
@pytest.mark.parametrize(
    ("first", "second", "shapes"),
    [
        ({"name": "Union"}, {"name": "Confederacy"}, ["round", "diamond"]),
        ({"name": "Confederacy", "colour": LIGHT.sides[1]}, {"name": "Union"}, ["diamond", "round"]),
        ({"colour": "#808080"}, {"colour": "#000080"}, ["diamond", "round"]),
        ({"colour": "#008000"}, {"colour": "#008000"}, ["round", "diamond"]),
    ],
)
def test_the_bluer_side_is_round_whichever_is_listed_first(theme, first, second, shapes):
    battle = scenario(ship("red1", "A1", "E"), ship("blue1", "C1", "W"), red=first, blue=second)
    assert [side_style(battle, side.id, theme).shape for side in battle.sides] == shapes
