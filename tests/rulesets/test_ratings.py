import pytest

from tests.battles import scenario, ship


def rated(options=None, **keys):
    return scenario(ship("red", "A1", "E", **keys), ship("blue", "H5", "W"), options=options or {}).ships[0]


@pytest.mark.parametrize(("knots", "speed"), [(0, 0), (0.5, 1), (5.9, 1), (6, 2), (10, 3), (13, 3), (14, 4)])
def test_speed_rounds_halves_up(knots, speed):
    assert rated(knots=knots).speed == (speed, speed)


@pytest.mark.parametrize(
    ("tons", "hull", "size", "critical"),
    [
        (20, 1, 1, 0),
        (250, 3, 2, 1),
        (400, 4, 3, 1),
        (987, 10, 3, 3),
        (1500, 15, 4, 5),
        (1625, 16, 4, 5),
        (4000, 25, 5, 8),
    ],
)
def test_hull_size_and_critical_point_come_from_tons(tons, hull, size, critical):
    made = rated(tons=tons)
    assert (made.hull, made.size, made.critical, made.value) == (hull, size, critical, hull)


def test_house_rules_change_the_derivations_and_only_the_total_is_rounded():
    made = rated({"knots_per_cell": 5, "tons_per_point": [200, 1000]}, tons=2000, knots=12)
    assert (made.speed[0], made.hull) == (2, 8)


def test_given_ratings_override_derived_ones_even_when_zero():
    made = rated(hull=7, speed=0, size=1, critical=0, value=0)
    assert (made.hull, made.speed[0], made.size, made.critical, made.value) == (7, 0, 1, 0, 0)
