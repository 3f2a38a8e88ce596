from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QShortcut

from navalgame.core.dice import OutOfDice
from navalgame.core.orders import Attack, ChooseOrder, Done, Fire, React
from navalgame.mechanics.play import ships_to_act
from navalgame.queries.chances import order_odds, strike_of
from navalgame.rulesets import RULE_SETS
from navalgame.ui.panels.chooser import Chooser
from navalgame.ui.panels.dice_entry import DiceEntry
from navalgame.ui.panels.floating import clear_place, place_clear, shift_to_clear
from navalgame.ui.panels.odds_box import OddsBox
from navalgame.ui.panels.result import ResultPanel
from tests.battles import battle, random_options, ship
from tests.club import club_game, hundred_modifiers
from tests.ui.recorded import ironclads, rammed, random_game

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def chooser(preferences, board):
    chooser = Chooser(preferences, board)
    chooser.heard = []
    chooser.chosen.connect(chooser.heard.append)
    chooser.rule_requested.connect(chooser.heard.append)
    chooser.cancelled.connect(lambda: chooser.heard.append("cancelled"))
    return chooser


def type_keys(qtbot, box, *keys):
    for key in keys:
        qtbot.keyClick(box.window().focusWidget(), key)


def ram_at_speed():
    game = battle(
        ship("red", "A2", "E", name="Queen"),
        ship("blue", "D2", "N", name="Lovell", size=1),
        rules="ironclad",
        dice=[6, 1],
    )
    return game.state, [game.parse("move red F F RAM"), game.parse("move red F F RAM SLOW")]


@pytest.mark.parametrize(
    ("key", "order"), [("e", React("evade")), ("r", React("respond", "light")), ("I", React("ignore"))]
)
def test_each_reaction_takes_one_key_even_where_the_window_has_that_shortcut(qtbot, board, chooser, key, order):
    QShortcut(key, board, lambda: chooser.heard.append("shortcut"))
    chooser.ask_reaction(rammed().state)
    type_keys(qtbot, chooser, key)
    assert chooser.heard == [order]
    assert chooser.isHidden()


def test_the_reaction_box_names_the_side_and_gives_each_cost_and_exact_odds(chooser):
    chooser.ask_reaction(rammed().state)
    evade, respond, ignore = (button.accessibleDescription() for button in chooser.buttons)
    assert chooser.heading == "blue to choose: Queen rams Lovell"
    assert "Miss 33%, glancing blow 33%, full blow 33%" in evade
    assert "loses her next gunfire" in evade and "loses her next gunfire" in respond
    assert "Queen: average damage 1.0" in respond
    assert "keeps her gunfire. To Lovell: average damage 2.0, sunk 6%, crippled 25%" in ignore  # 4 dice at evens


def test_a_closed_choice_says_why_and_leads_to_its_rule_and_no_stray_key_chooses(qtbot, chooser):
    chooser.ask_reaction(rammed(weapon="torpedo").state)
    assert chooser.buttons[0].accessibleDescription() == "Only a ram or a spar torpedo can be evaded."
    type_keys(qtbot, chooser, Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Escape, "x", "e")
    qtbot.mouseClick(chooser.buttons[0], LEFT)
    assert chooser.heard == ["7.1"]
    type_keys(qtbot, chooser, Qt.Key.Key_Up, Qt.Key.Key_Return)
    assert chooser.heard == ["7.1", React("ignore")]


@pytest.mark.parametrize("scale", [1.0, 2.0])
def test_every_open_response_has_a_key_of_its_own_and_all_fit_the_board(preferences, board, chooser, scale):
    preferences.text_scale = scale
    game = rammed(close=[{"weapon": weapon, "dice": 2} for weapon in ("light", "ram", "spar", "torpedo")])
    chooser.ask_reaction(game.state)
    choices = [choice for choice in chooser.offer.choices if choice.open]
    assert [choice.keys[0] for choice in choices] == ["E", "R", "T", "I"]
    assert sorted(str(choice.order) for choice in choices) == game.legal()
    assert board.rect().contains(chooser.geometry())
    chooser.grab()


def test_a_fast_ram_and_a_slow_one_are_offered_with_their_recoil(qtbot, chooser):
    state, orders = ram_at_speed()
    chooser.ask_among(state, orders)
    fast, slow = (choice.words for choice in chooser.offer.choices)
    assert fast.startswith("5 dice") and "Queen 2 damage" in fast
    assert slow.startswith("4 dice") and "Queen 1 damage" in slow
    type_keys(qtbot, chooser, Qt.Key.Key_Escape)
    chooser.ask_among(state, orders)
    type_keys(qtbot, chooser, "s")
    assert chooser.heard == ["cancelled", orders[1]]


def test_the_winner_chooses_and_done_names_who_could_still_fire(qtbot, chooser):
    ships = ship("red", "A2", "E"), ship("blue", "D2", "N")
    chooser.ask_initiative(battle(*ships, options={"initiative": "winner-chooses"}).state)
    qtbot.mouseClick(chooser.buttons[1], LEFT)
    state = ironclads().state
    for key in ("b", Qt.Key.Key_Return):
        chooser.ask_done(state, ships_to_act(state))
        type_keys(qtbot, chooser, key)
    assert chooser.offer.words == "Arkansas can still fire."
    assert chooser.heard == [ChooseOrder(first=False), "cancelled", Done()]


def test_the_odds_of_a_ram_tell_of_both_ships(preferences, board):
    state, orders = ram_at_speed()
    box = OddsBox(preferences, board)
    box.show_order(state, orders[0])
    assert "5 dice (3 for size, +1 on the beam, +1 at speed)" in box.description
    assert "Damage to Lovell, with 3 of 3 left" in box.description and "sunk" in box.description
    assert "Passed back to Queen" in box.description
    box.grab()


def test_the_odds_of_a_shot_give_the_chance_of_a_critical_hit(preferences, board):
    game, box = ironclads(), OddsBox(preferences, board)
    box.show_order(game.state, game.parse("fire red blue"))
    assert "More than 2 hits left is a critical hit" in box.description
    assert "critical hit 2" in box.description


@given(*[st.integers(0, 880), st.integers(0, 520)] * 2)
def test_a_box_keeps_off_two_ships_wherever_they_are(x, y, other_x, other_y):
    area, size = QRect(0, 0, 944, 580), QSize(334, 230)
    ships = [QRect(x, y, 60, 60), QRect(other_x, other_y, 60, 60)]
    for near in (None, ships[1].center()):
        box = QRect(clear_place(size, area, ships, near), size)
        assert area.contains(box)
        assert not any(box.intersects(each) for each in ships)


def test_a_box_stays_where_it_is_dragged(qtbot, chooser):
    chooser.ask_reaction(rammed().state)
    start = chooser.pos()
    qtbot.mousePress(chooser, LEFT, pos=QPoint(200, 15))
    qtbot.mouseMove(chooser, QPoint(100, 45))
    qtbot.mouseRelease(chooser, LEFT, pos=QPoint(200, 15))
    place_clear(chooser, [chooser.geometry()])
    assert chooser.pos() == start + QPoint(-100, 30)


def asking(preferences, board, faces=(), **keys):
    game, entry = ironclads(), DiceEntry(preferences, board)
    entry.heard = []
    entry.entered.connect(entry.heard.append)
    entry.cancelled.connect(lambda: entry.heard.append("cancelled"))
    with pytest.raises(OutOfDice) as need:
        game.enact(game.parse("fire red blue"), faces)
    entry.ask(game.state, need.value, **keys)
    return entry


def test_own_dice_are_typed_or_clicked_and_slips_corrected_before_they_count(qtbot, preferences, board):
    entry = asking(preferences, board)
    assert entry.accessibleName().startswith("red: roll 3 dice. Arkansas rolls to hit (4+).")
    type_keys(qtbot, entry, "4", "7", "0", "2", Qt.Key.Key_Backspace, "5", Qt.Key.Key_Return)
    assert (entry.faces, entry.heard, entry.confirm.isEnabled()) == ([4, 5, 0], [], False)
    qtbot.mouseClick(entry.face_buttons[5], LEFT)
    type_keys(qtbot, entry, "1", Qt.Key.Key_Left, Qt.Key.Key_Left, "3")
    entry.grab()
    qtbot.mouseClick(entry.confirm, LEFT)
    assert entry.heard == [[4, 3, 6]]


def test_the_dice_for_sixes_are_asked_for_and_only_an_order_can_be_cancelled(qtbot, preferences, board):
    entry = asking(preferences, board, [6, 6, 1])
    assert entry.heading == "red: roll 2 more dice"
    type_keys(qtbot, entry, Qt.Key.Key_Escape)
    assert entry.heard == ["cancelled"]
    opening = asking(preferences, board, may_cancel=False)
    type_keys(qtbot, opening, Qt.Key.Key_Escape)
    assert opening.heard == [] and opening.isVisible()


def test_the_result_explains_the_points_and_folds_away(qtbot, preferences, board):
    red = ship("red", "B2", "E", guns=["T H"])
    blue = ship("blue", "D2", "N", name="<i>Tyler</i>", tons=300, value=7)
    keys = {"blue": {"bonus": 1.5}, "history": "It rained <hard>."}
    game = battle(red, blue, dice=[6, 6, 6, 1, 2], orders=["fire red blue", "done"], **keys)
    panel = ResultPanel(preferences, board)
    panel.show_result(game.state)
    words = " ".join(panel.account.toPlainText().split())
    assert "red 7 <i>Tyler</i> sunk 7" in words and "blue 1.5 Bonus for the scenario 1.5" in words
    assert "It rained <hard>." in words
    for name in ("report", "replay", "luck", "again", "home"):
        with qtbot.waitSignal(getattr(panel, f"{name}_requested"), timeout=100):
            qtbot.mouseClick(getattr(panel, name), LEFT)
    whole = panel.geometry()
    assert board.rect().contains(whole)
    qtbot.mouseClick(panel.look, LEFT)
    assert panel.height() < 60
    qtbot.mouseClick(panel.unfold, LEFT)
    assert panel.geometry() == whole


def test_ships_in_the_middle_of_a_small_board_are_panned_out_from_under_a_large_box():
    area, size, ships = QRect(0, 0, 850, 520), QSize(515, 450), QRect(380, 220, 110, 90)
    box = QRect(clear_place(size, area, [ships]), size)
    assert box.intersects(ships)
    moved = ships.translated(shift_to_clear(box, ships, area))
    assert area.contains(moved) and not box.intersects(moved)


def attack_box(chooser, close, at="D2", **blue):
    red, blue = ship("red", "B2", "E", close=close), ship("blue", at, "N", name="Albemarle", **blue)
    game = battle(red, blue, rules="steam-ram", dice=[1, 6], orders=["move red F"])
    if game.state.decision.kind == "move":
        game.play("done")
    chooser.ask_among(game.state, [game.parse(order) for order in game.legal() if order.startswith("attack")])
    return {choice.title: choice for choice in chooser.offer.choices}


@pytest.mark.parametrize(
    ("blue", "said"),
    [
        ({"speed": 2}, "Can be evaded."),
        ({"speed": 0}, "Albemarle cannot evade: it has a speed of 0."),
    ],
)
def test_a_spar_can_be_evaded_only_by_a_ship_that_can_move(chooser, blue, said):
    (spar,) = attack_box(chooser, [{"weapon": "spar", "dice": 3}], **blue).values()
    assert spar.words.endswith(said)


def test_the_attack_box_says_why_a_ram_is_not_open(qtbot, chooser):
    choices = attack_box(chooser, [{"weapon": "ram", "dice": 3}, {"weapon": "light", "dice": 1}], at="C1")
    assert (choices["Ram"].open, choices["Ram"].words) == (False, "It is not facing that ship.")
    type_keys(qtbot, chooser, "r")
    assert chooser.slip == "Ram is not open. It is not facing that ship." and not chooser.heard


@pytest.mark.parametrize(
    ("key", "weapon", "why"),
    [
        ("r", "ram", "Respond is not open. Lovell cannot use ram on Queen: it is not facing that ship."),
        ("r", "ram spar", "Respond with ram is not open. It is not facing that ship."),
        ("a", "light", "No choice here has the key A. Press E, R or I."),
    ],
)
def test_a_letter_that_makes_no_choice_says_why_and_reaches_no_shortcut(qtbot, board, chooser, key, weapon, why):
    QShortcut(key, board, lambda: chooser.heard.append("shortcut"))
    QShortcut("h", board, lambda: chooser.heard.append("hint"))
    chooser.ask_reaction(rammed(close=[{"weapon": each, "dice": 2} for each in weapon.split()]).state)
    type_keys(qtbot, chooser, key, "h")
    assert (chooser.slip, chooser.heard) == (why, ["hint"])


@pytest.mark.parametrize(("key", "weapon"), [("r", "light"), ("l", "light"), ("t", "torpedo")])
def test_r_spends_no_torpedo_while_another_response_is_open(qtbot, chooser, key, weapon):
    close = [{"weapon": "torpedo", "dice": 3, "shots": 1}, {"weapon": "light", "dice": 2}]
    chooser.ask_reaction(rammed(close=close).state)
    charted = [str(choice.odds[choice.charted].damage) for choice in chooser.offer.choices]
    assert len(set(charted)) == 4
    type_keys(qtbot, chooser, key)
    assert chooser.heard == [React("respond", weapon)]


def test_the_odds_box_follows_the_house_rules(preferences, board):
    options = {"hit_scores": [0, 1, 0, 0, 3, 3], "exploding": "saves", "ram_damage": 3}
    game = battle(ship("red", "A2", "E"), ship("blue", "C2", "N"), rules="ironclad", dice=[6, 1], options=options)
    box = OddsBox(preferences, board)
    box.show_order(game.state, game.parse("move red F RAM"))
    assert "To hit, a 5 or 6 counts three. To save, a 6 counts two and adds a die." in box.description
    assert "Each hit left does the rammed ship 3 damage." in box.description


def test_a_fort_is_silenced_and_is_not_called_a_ship(preferences, board, chooser):
    guns = [{"mount": "T", "factor": 4, "penetration": 1}]
    fort = ship("blue", "D1", "S", fort=True, speed=0, hull=2, guns=guns)
    game = battle(ship("red", "B2", "E", guns=guns), fort, rules="ironclad", rows=[",,,,,", "....."])
    box = OddsBox(preferences, board)
    box.show_order(game.state, game.parse("fire red blue"))
    assert "silenced" in box.description and "sunk" not in box.description
    chooser.ask_done(game.state, [game.state.position.ships["blue"]])
    assert chooser.heading == "1 fort can still fire"


@pytest.mark.parametrize("rules", RULE_SETS)
def test_every_box_opens_under_any_house_rules(preferences, board, chooser, rules):
    box, opened = OddsBox(preferences, board), 0
    for seed in range(4):
        game, states = random_game(rules, seed, options=random_options(rules, Random(seed), 0.6), most=25)
        for state, entry in zip(states, game.record.entries[1:], strict=False):
            order = game.parse(entry.order)
            if isinstance(order, React):
                chooser.ask_reaction(state)
            elif isinstance(order, Fire | Attack) or "RAM" in entry.order:
                box.show_order(state, order)
                odds = order_odds(state, order)[strike_of(state, order).target]
                assert f"average {odds.expected:.1f}" in box.description
                opened += 1
                if not isinstance(order, Fire):
                    chooser.ask_among(state, [order])
        board.grab()
    assert opened


def test_the_odds_box_names_modifiers_and_what_split_fire_leaves(preferences, board):
    box, game = OddsBox(preferences, board), club_game(split_fire=True)
    box.show_order(game.state, game.parse("fire red blue"))
    assert "+2 dice for Raking fire, +1 on each die for Veteran crew), hitting on a natural 3+" in box.description
    assert "no saving dice (−1 die for Plunging shot)" in box.description
    assert "This leaves 1 gun for another target." in box.description


def test_a_hundred_modifiers_leave_the_odds_box_at_its_full_scale(preferences, board):
    box, game = OddsBox(preferences, board), club_game(modifiers=hundred_modifiers())
    box.show_order(game.state, game.parse("fire red blue"))
    assert (box.scale, "more modifiers" in box.description) == (1, True)


def test_own_dice_are_asked_for_as_they_fell(preferences, board):
    entry, game = DiceEntry(preferences, board), club_game()
    with pytest.raises(OutOfDice) as need:
        game.play("fire red blue")
    entry.ask(game.state, need.value)
    assert all(words in entry.accessibleName() for words in ("roll 3 dice", "natural 3+", "Raking fire", "as it fell"))
