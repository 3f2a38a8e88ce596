import pytest
from PySide6.QtCore import QPoint, QPointF, QRectF, Qt
from PySide6.QtGui import QWheelEvent

from navalgame.core.events import Rolled
from navalgame.rulesets import RULE_SETS
from navalgame.ui.panels.tray import DiceTray
from navalgame.ui.panels.tray_layout import lay_out, pages
from navalgame.words.throws import DiceGroup
from tests.battles import battle, ship
from tests.ui.recorded import feed, ironclads, rammed, random_game


@pytest.fixture
def tray(qtbot, preferences):
    tray = DiceTray(preferences)
    qtbot.addWidget(tray)
    tray.resize(321, 166)
    tray.show()
    return tray


def dice_on(tray):
    cells = (cell for throw in tray.throws for row in throw.rows for cell in row if isinstance(cell, DiceGroup))
    return [(cell.side, die) for cell in cells for die in cell.dice if die.face]


@pytest.mark.parametrize("rules", RULE_SETS)
def test_it_holds_the_faces_really_rolled_whether_watched_or_loaded(tray, rules):
    checked = 0
    for seed in (1, 2, 3):
        game, _ = random_game(rules, seed)
        for number, entry in enumerate(game.record.entries):
            rolls = [event for event in entry.events if isinstance(event, Rolled)]
            pairs = [roll for roll in rolls if roll.purpose.kind == "initiative"]
            tied = {
                id(roll)
                for pair in zip(pairs[::2], pairs[1::2], strict=True)
                if pair[0].faces == pair[1].faces
                for roll in pair
            }
            rolled = [(roll.purpose.side, face) for roll in rolls if id(roll) not in tied for face in roll.faces]
            before = tray.accessibleDescription()
            feed(tray, game, number)
            watched = tray.accessibleDescription()
            if not rolled:
                assert watched == before or number == 0
                continue
            assert [(side, die.face) for side, die in dice_on(tray)] == rolled
            tray.show_record(game.record, number + 1)
            assert tray.accessibleDescription() == watched
            checked += 1
        tray.grab()
    assert checked > 10


def test_a_six_adds_a_die_on_either_side_and_saves_strike_out_hits(tray):
    game = ironclads([6, 4, 1, 6, 2, 6, 1, 4])
    game.play("fire red blue")
    feed(tray, game)
    dice = [die for _, die in dice_on(tray)]
    assert [die.six and dice.index(die.six) for die in dice] == [None, None, None, 0, 3, None, None, 5]
    assert [(die.counts, die.cancelled) for die in dice[:5]] == [(2, 2), (1, 1), (0, 0), (2, 0), (0, 0)]
    assert tray.accessibleDescription().endswith("5 hits − 3 saved = 2 damage")


def test_a_critical_hit_and_its_boiler_die_are_shown(tray):
    game = ironclads([4, 4, 5, 1, 1, 6, 3])
    game.play("fire red blue")
    feed(tray, game)
    assert [throw.description for throw in tray.throws[1:]] == [
        "6. Arkansas rolls for a critical hit. Boiler hit",
        "3. The critical hit's damage. 3 more damage",
    ]


@pytest.mark.parametrize(
    ("faces", "said"),
    [
        ([2, 6], "2. Queen. Fails to beat 2. 6. Lovell. Beats 3. A miss"),
        ([3, 4], "3. Queen. Beats 2. 4. Lovell. Beats 3. Queen rams, glancing"),
        ([3, 3], "3. Queen. Beats 2. 3. Lovell. Fails to beat 3. Queen rams, full blow"),
    ],
)
def test_each_evasion_die_is_shown_against_the_other_ships_speed(tray, faces, said):
    game = rammed([*faces, 1, 1, 1, 1, 1, 2])
    game.play("evade")
    feed(tray, game)
    assert tray.accessibleDescription().startswith(said)


def test_each_battery_has_a_row_and_the_verdict_adds_them_up(tray):
    guns = [{"mount": "FP", "dice": 2, "range": 5}, {"mount": "T", "dice": 1, "range": 2}]
    ships = ship("red", "B2", "E", guns=guns), ship("blue", "D2", "N", armour={"dice": 1}, guns=guns)
    game = battle(*ships, rules="dreadnought", dice=[1, 6, 5, 6, 5, 6, 1], orders=["done", "done", "fire red blue"])
    feed(tray, game)
    assert tray.accessibleDescription().endswith(
        "Fore pivot 5+. 5 6. save 5+. 5. Turret 6. 6. save 5+. 1. 3 hits − 1 saved = 2 damage"
    )


def test_dice_tumble_until_skipped_and_then_lie_as_if_never_animated(tray, preferences):
    game = ironclads([4, 5, 1, 1, 1])
    game.play("fire red blue")
    events = game.record.entries[-1].events[:3]
    assert isinstance(events[-1], Rolled)

    def show_roll():
        return [tray.play_event(game.state, event, 1, place) for place, event in enumerate(events)][-1]

    assert show_roll() > 0
    frames = []
    for share in (0.2, 0.5, 0.72):
        tray.animation.setCurrentTime(round(tray.animation.duration() * share))
        frames.append(tray.grab().toImage())
    tray.skip()
    skipped = tray.grab().toImage()
    assert not tray.rolling
    assert frames[0] != frames[1] != frames[2] != skipped
    preferences.reduced_motion = True
    assert show_roll() == 0
    assert not tray.rolling
    assert tray.grab().toImage() == skipped


@pytest.mark.parametrize("guns", [1, 8, 40, 130])
def test_any_number_of_dice_fit_without_touching(tray, guns):
    red = ship("red", "B2", "E", guns=["T H"] * min(guns, 40))
    game = battle(red, ship("blue", "D2", "N", protection="heavy", guns=["T L"]), orders=["fire red blue"])
    feed(tray, game)
    pool = tray.throws[0].rows[1][0]
    pool.dice *= max(1, guns // 40)
    (page,) = pages(tray.throws, 295, 148)
    layout = lay_out(page, 295, 148)
    boxes = [QRectF(at.x() - size / 2, at.y() - size / 2, size, size) for *_, at, size in layout.dice]
    assert len(boxes) >= min(guns, 120) * 3
    assert all(QRectF(0, 0, 295, 148).contains(box) for box in boxes)
    assert not any(a.intersects(b) for n, a in enumerate(boxes) for b in boxes[:n])


def test_a_shot_stays_in_view_when_other_rolls_follow_it_and_leads_to_its_rule(qtbot, tray):
    game = ironclads([1, 1, 1, *[3, 3] * 4, 1, 2], guns=[])
    game.play("fire red blue")
    tray.show_record(game.record, 2)
    asked = []
    tray.rule_requested.connect(asked.append)
    qtbot.mouseClick(tray, Qt.MouseButton.LeftButton, pos=QPoint(40, 20))
    qtbot.mouseClick(tray, Qt.MouseButton.LeftButton, pos=QPoint(40, tray.height() - 30))
    assert asked == ["5.3", "2.1"]
    assert tray.accessibleDescription().endswith("1. 2. Initiative, after ties. blue goes first")


def test_a_notch_sent_as_small_or_empty_events_turns_one_page(tray):
    game = ironclads([4, 4, 5, 1, 1, 6, 3])
    game.play("fire red blue")
    tray.resize(321, 50)
    tray.show_record(game.record, 2)

    def page_after(*angles):
        for angle in angles:
            at, turn, keys = QPointF(9, 9), QPoint(0, angle), Qt.KeyboardModifier.NoModifier
            held, phase = Qt.MouseButton.NoButton, Qt.ScrollPhase.NoScrollPhase
            tray.wheelEvent(QWheelEvent(at, at, QPoint(), turn, held, keys, phase, False))
        return tray.grab().toImage()

    first, second, third = page_after(), page_after(-120), page_after(-120)
    assert first != second != third
    assert page_after(0, *[15] * 7) == third
    assert page_after(15) == second
