import re
from random import Random

import pytest
from attrs import evolve
from PySide6.QtCore import QSize
from PySide6.QtGui import QImage

from navalgame.core.position import Position
from navalgame.core.scenario import Label
from navalgame.drawing.picture import position_image
from navalgame.grid.cells import parse_cell
from navalgame.reports.kit import kit_pdf
from navalgame.reports.pictures import BadWidth, png_of, svg_of
from tests.battles import scenario, ship
from tests.drawing.pixels import differing

SHIPS = ship("red1", "A1", "E"), ship("blue1", "C1", "W")


def made(make, battle, **keys):
    return make(battle, Position.start(battle), **keys)


def named(text, at="D3"):
    return evolve(scenario(*SHIPS, rows=["........"] * 4 + [",,,,,,,,"]), labels=(Label(parse_cell(at), text),))


@pytest.mark.parametrize(("columns", "rows", "width"), [(3, 90, 301), (90, 3, 2000), (7, 5, 333)])
def test_a_picture_is_as_wide_as_was_asked_whatever_the_map_s_shape(columns, rows, width):
    battle = scenario(*SHIPS, rows=["." * columns] * rows)
    assert QImage.fromData(made(png_of, battle, width=width)).width() == width
    assert f'viewBox="0 0 {width} '.encode() in made(svg_of, battle, width=width)


def test_a_width_that_would_be_too_tall_is_refused_with_the_limit():
    with pytest.raises(BadWidth, match="at most 1,157 pixels wide, since a picture is at most 32,000 pixels high"):
        made(png_of, scenario(*SHIPS, rows=["......"] * 200), width=2000)


def test_every_font_in_an_svg_has_a_generic_family_after_it():
    families = set(re.findall('font-family="([^"]*)"', made(svg_of, named("Roads")).decode()))
    assert {family.rpartition(", ")[2] for family in families} == {"serif", "sans-serif"}


def test_a_vast_svg_takes_few_bytes_a_cell():
    random = Random(1)
    rows = ["." * 105] + ["".join(random.choices(".#,~*", (16, 1, 1, 1, 1), k=105)) for _ in range(99)]
    assert len(made(svg_of, scenario(*SHIPS, rows=rows))) < 350 * 105 * 100


def test_an_endless_place_name_costs_no_more_than_a_long_one():
    long, endless = (len(kit_pdf(named("W" * letters))) for letters in (100, 20_000))
    assert endless == pytest.approx(long, abs=50)


@pytest.mark.parametrize("at", ["D3", "D5"])
def test_an_arabic_place_name_is_drawn_in_its_own_letters_on_water_and_on_land(at):
    one, other = (position_image(named(text, at), QSize(900, 600)) for text in ("الإسكندرية", "الإسماعيلي"))
    assert len(differing(one, other, 40)) > 30  # a font that lacks the letters draws the two alike, or not at all
