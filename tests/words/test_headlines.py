from navalgame.words.headlines import brief, worst_words
from navalgame.words.prose import paragraphs
from tests.battles import battle, ship


def test_only_a_long_name_is_cut():
    assert brief("Queen of the West") == "Queen of the West"
    assert brief("Erzherzog Ferdinand Maximilian") == "Erzherzog Ferdinand M…"


def test_a_doomed_ship_is_not_said_to_be_merely_breaking_off():
    fit = battle(ship("red", "A1", "E"), ship("blue", "C1", "W")).state.position.ships["red"]
    leaving = fit._replace(status="breaking-off", damage=fit.ship.hull - 1)
    states = fit, leaving, leaving._replace(damage=fit.ship.hull)
    assert [worst_words(each) for each in states] == ["", "breaking off", "doomed"]


def test_a_line_of_spaces_parts_paragraphs():
    assert paragraphs("One\nline.\n  \nTwo.\n") == ["One line.", "Two."]
