"""What the player sees: the view, the overlays and the words under the board."""

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QApplication

from navalgame.core.orders import Done
from navalgame.drawing.geometry import centre
from navalgame.drawing.theme import LIGHT
from navalgame.grid.cells import Cell, parse_cell
from navalgame.grid.chart import Chart
from navalgame.grid.layouts import GRIDS
from navalgame.ui.board.inspection import Inspection
from navalgame.ui.board.marking import Area
from navalgame.ui.board.view import BoardView
from tests.battles import battle, ship
from tests.ui.play.hands import RIGHT, Hands, Key, red_to_move

OCEAN = ["." * 40] * 40


def resize(hands, *size):
    hands.screen.resize(*size)
    QApplication.processEvents()


def test_the_view_stays_on_the_fleets_as_the_window_grows_until_the_player_moves_it(qtbot):
    hands = Hands(qtbot, red_to_move(ship("red1", "B2", "E"), ship("blue1", "F6", "W"), rows=OCEAN), size=(900, 640))
    board = hands.board
    for size in ((900, 640), (1800, 1000)):
        resize(hands, *size)
        assert board.scale >= 0.5
        assert board.camera.sheet.adjusted(-2, -2, 2, 2).contains(board.camera.view)
        assert all(board.rect().contains(hands.pixel(each).toPoint()) for each in ("red1", "blue1"))
    board.pan_by(-900, -900)
    middle = board.cell_at(board.camera.middle)
    resize(hands, 1200, 700)
    assert board.cell_at(board.camera.middle) == middle


def test_the_charts_graph_is_built_a_little_at_a_time_after_the_first_frame(qtbot, monkeypatch):
    monkeypatch.setattr("navalgame.ui.board.inspection._SLICE", -1)
    state = battle(ship("red1", "B3", "E", guns=["B H"]), ship("blue1", "E3", "W")).state
    passes, surveys, survey_a_row = [], [], Chart.survey

    def survey(chart):
        surveys.append(len(passes))
        QTimer.singleShot(0, lambda: passes.append(True))
        return survey_a_row(chart)

    monkeypatch.setattr(Chart, "survey", survey)
    board = BoardView(LIGHT)
    board.set_scenario(state.scenario, state.position)
    board.layers.append(inspection := Inspection(board))
    inspection.arcs = True
    inspection.show(state, "red1")
    assert not surveys
    qtbot.addWidget(board)
    board.show()
    qtbot.waitUntil(lambda: bool(inspection.bands))
    assert surveys[:3] == [0, 1, 2]


def test_a_label_is_in_the_way_only_of_the_cells_beneath_it(qtbot):
    hands = Hands(qtbot, red_to_move(ship("red1", "B2", "E"), ship("red2", "D1", "E"), ship("blue1", "H5", "W")))
    fleet = hands.board.fleet
    assert fleet.labels_over([hands.board.to_chart(fleet.label_rects()["red2"].center())]) == {"red2"}
    assert not fleet.labels_over([centre(hands.board.grid, parse_cell("A5"))])


def test_the_board_keeps_its_size_whatever_is_said_beneath_it(qtbot, window):
    hands = Hands(qtbot, red_to_move(ship("red1", "B3", "E"), ship("blue1", "G3", "W")))
    size = hands.board.size()
    for act in (lambda: hands.point("C3"), lambda: hands.keys("n"), lambda: hands.point(Cell(-1, -1))):
        act()
        QApplication.processEvents()
        assert hands.board.size() == size


def test_arcs_turned_on_in_the_middle_of_a_move_are_those_of_its_end(qtbot):
    hands = Hands(qtbot, red_to_move(ship("red1", "B3", "E", guns=["B H"]), ship("blue1", "A1", "W")))
    hands.keys("n", Key.Key_Up, Key.Key_Right, "a")
    _, adjacent = hands.screen.controls.inspection.bands[0]
    assert adjacent.cells == {parse_cell("C3"), parse_cell("C4")}


def test_the_ghosts_arcs_leave_the_cells_beside_her_as_they_were(qtbot):
    hands = Hands(qtbot, red_to_move(ship("red1", "B3", "E", speed=3, guns=["P H"]), ship("blue1", "A5", "W")))
    qtbot.waitUntil(lambda: hands.board.sharp)
    hands.carry("red1")
    at = hands.pixel("D2").toPoint()
    lit = QColor(hands.board.grab().toImage().pixel(at))
    hands.point("D3")
    assert hands.route == "F F" and QColor(hands.board.grab().toImage().pixel(at)) == lit


@pytest.mark.parametrize("grid", GRIDS.values(), ids=GRIDS)
def test_an_areas_ribbon_lies_just_inside_it_and_round_its_holes(grid):
    hole = Cell(3, 3)
    area = Area(grid, grid.neighbours(hole))
    for cell in area.cells:
        outward = centre(grid, cell) - centre(grid, hole)
        inside = [area.ribbon.contains(centre(grid, hole) + outward * far) for far in (0.45, 0.55, 1, 1.45, 1.55)]
        assert inside == [False, True, False, True, False]


def test_danger_says_whether_the_enemy_has_yet_to_move(qtbot, monkeypatch):
    monkeypatch.setattr("navalgame.ui.board.inspection._SLICE", -1)
    ships = ship("red1", "A1", "N", guns=["A H"]), ship("blue1", "H3", "E", guns=["A H"])
    hands = Hands(qtbot, red_to_move(*ships))
    inspection = hands.screen.controls.inspection

    def legend(picked):
        hands.click(picked, button=RIGHT)
        qtbot.waitUntil(lambda: bool(inspection.under_fire))
        return " ".join(words for _, words in inspection.legend())

    hands.screen.commands.overlays["danger"].trigger()
    assert inspection.legend()[-1][1] == "Working out the danger…"
    assert "blue can move and fire here" in legend("red1")
    hands.keys("o")
    assert "red can fire here" in legend("blue1")


def test_a_hint_is_worded_once_and_its_button_says_what_it_does(qtbot):
    hands = Hands(qtbot, battle(ship("red1", "B3", "E", guns=["B H"]), ship("blue1", "E3", "W")))
    hands.screen.session.advised.emit(Done(), "No shot is worth it.")
    assert (hands.notice, hands.boxes.notice.act.text()) == ("No shot is worth it.", "End the phase")
    assert not hands.screen.controls.mode.targets


@pytest.mark.parametrize(("at", "facing", "target"), [("D3", "E", "E3"), ("A1", "S", "A2"), ("G5", "E", "H5")])
def test_the_reaction_box_leaves_both_ships_in_view_on_a_narrow_board_after_any_notice(qtbot, at, facing, target):
    close = [{"weapon": "light", "dice": 1}]
    ships = ship("red1", at, facing, close=close), ship("blue1", target, "N", close=close)
    game = red_to_move(*ships, rules="steam-ram")
    for order in ("done", "done", "attack red1 blue1 light"):
        game.play(order)
    hands = Hands(qtbot, game)
    hands.screen.messages.tell("Saved.")
    resize(hands, 880, 696)
    QApplication.processEvents()
    for cell in (at, target):
        counter = hands.board.rect_of(parse_cell(cell)).toRect()
        assert hands.board.rect().contains(counter) and not hands.boxes.chooser.geometry().intersects(counter)


def test_a_lessons_arrow_keeps_out_from_under_a_label(qtbot):
    hands = Hands(qtbot, red_to_move(ship("red1", "D2", "E"), ship("red2", "D3", "E"), ship("blue1", "H5", "W")))
    assert hands.board.fleet.label_rects()["red1"].bottom() < hands.pixel("red1").y()
    assert hands.screen.pointers.arrow_side(parse_cell("D2")) != -90
    assert hands.screen.pointers.arrow_side(parse_cell("A3")) == -90


def test_a_close_range_target_is_tagged_with_every_weapon(qtbot):
    close = [{"weapon": "torpedo", "dice": 2}, {"weapon": "light", "dice": 1}]
    game = red_to_move(ship("red1", "B3", "E", close=close), ship("blue1", "C3", "W"), rules="dreadnought")
    game.play("done")
    game.play("done")
    assert Hands(qtbot, game).screen.controls.mode.targets == {"blue1": "torpedo or light guns"}
