from pathlib import Path

import pytest

from navalgame.files.catalogue import Design
from navalgame.ships.particulars import particulars_of
from navalgame.ships.rating import dreadnought, ironclad, riverine, steam_ram


def ship(year=1862, fort=False, ram="no", **basis):
    real = {"tons": 1000, "knots": 8, "ram": ram, "basis": basis}
    return particulars_of(Design("test", Path(), True, year=year, real=real, common={"fort": fort}))


def test_measured_tons_become_displacement():
    assert riverine(ship(measured=True))["tons"] == 1500
    assert riverine(ship())["tons"] == 1000


@pytest.mark.parametrize(
    ("guns", "diagram"),
    [
        (["1 PS 6.4in 32lb"], ["P M", "S M"]),
        (["2 T 11in 166lb"], ["T H", "T H"]),
        (["1 FP 7in 110lb R", "1 A 3.4in 12lb R"], ["FP H R", "A L R"]),
        (["4 PS 6.4in 32lb", "4 PS 9in 90lb"], ["P H", "P M", "S H", "S M"]),
        (["2 PS 6.4in 80lb R", "2 PS 6.4in 32lb"], ["P M R", "S M R"]),
    ],
)
def test_river_war_groups_only_broadside_guns(guns, diagram):
    assert riverine(ship(guns=guns))["guns"] == diagram


@pytest.mark.parametrize(
    ("basis", "protection", "armour"),
    [
        ({}, "none", 0),
        ({"cladding": "timber"}, "light", 0),
        ({"cladding": "cotton"}, "light", 1),
        ({"cladding": "tin"}, "medium", 0),
        ({"plate": [1]}, "medium", 1),
        ({"plate": [2.5]}, "heavy", 2),
        ({"plate": [6, 0]}, "heavy", 3),
        ({"plate": [9, 8]}, "heavy", 5),
    ],
)
def test_protection(basis, protection, armour):
    assert riverine(ship(**basis))["protection"] == protection
    assert ironclad(ship(**basis))["armour"] == armour


def test_a_battery_takes_its_factor_from_all_its_shot_and_its_penetration_from_the_best_gun():
    rated = ship(guns=["3 B 9in 90lb", "1 B 8in 150lb R"])
    assert ironclad(rated)["guns"] == [{"mount": "B", "factor": 3, "penetration": 4}]
    assert steam_ram(rated)["guns"] == [{"mount": "B", "dice": 3, "range": 5, "grade": "superior"}]


def test_a_fitted_ram_beats_a_ram_bow():
    def ram(kind):
        return [w for w in steam_ram(ship(ram=kind, plate=[4])).get("close", ()) if w["weapon"] == "ram"]

    assert ram("yes") == [{"weapon": "ram", "dice": 3, "grade": "superior"}]
    assert ram("ram bow [unchecked]") == [{"weapon": "ram", "dice": 2}]
    assert ram("no") == []


def test_old_guns_are_slower_shorter_and_weaker():
    def turret(year):
        return dreadnought(ship(year, guns=["2 FP 12in"]))["guns"]

    assert turret(1891) == [{"mount": "FP", "dice": 2, "range": 5}]
    assert turret(1900) == [{"mount": "FP", "dice": 3, "range": 6, "grade": "superior"}]
    assert turret(1907) == [{"mount": "FP", "dice": 3, "range": 7, "grade": "superior"}]


def test_a_fort_neither_moves_nor_fights_at_close_range():
    fort = ship(fort=True, guns=["8 FP 10in 124lb"])
    assert riverine(fort) == {"hull": 10, "size": 3, "protection": "none", "guns": ["FP H", "FP H"]}
    for method in steam_ram, dreadnought:
        assert method(fort)["speed"] == 0
        assert "close" not in method(fort)


def test_badly_written_guns_are_named():
    with pytest.raises(ValueError, match='not "two big ones"'):
        ship(guns=["two big ones"])
