import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QAbstractItemView, QAbstractSpinBox, QComboBox, QLineEdit, QScrollArea

from navalgame.editing.draft import Draft, problems_in
from navalgame.editing.painting import flooded
from navalgame.files.catalogue import load_catalogue
from navalgame.files.scenario_reader import scenario_from
from navalgame.files.scenarios import bundled_paths
from navalgame.generators.waters import generate_rows
from navalgame.grid.cells import parse_cell
from navalgame.grid.terrain import Terrain
from navalgame.ui.editor import map_commands
from tests.battles import document, ship
from tests.ui.editor.hands import LEFT, answering, button, choose, drop, edit, point, stroke, take, tap
from tests.ui.windows import click, press

Key, CTRL = Qt.Key, Qt.KeyboardModifier.ControlModifier
TILED = """<map orientation="orthogonal" width="8" height="5" tilewidth="8" tileheight="8">
<tileset firstgid="1" source="missing.tsx"/>
<layer width="8" height="5"><data encoding="csv">{}</data></layer></map>"""


@pytest.fixture
def editor(window):
    ships = ship("red", "B2", "E", name="<b>Tom & Co"), ship("blue", "G4", "W", guns=["B H"])
    return edit(window, document=document(*ships))


def terrain(editor, cell):
    return editor.document.draft.chart.terrain(parse_cell(cell))


def test_a_fast_stroke_has_no_gaps_and_is_one_step_of_undo(window):
    editor = edit(window)
    click(editor.toolbox.buttons[editor.toolbox.terrain_actions[Terrain.LAND]])
    stroke(editor, "B2", "R4", "D11")
    assert {parse_cell("R4"), parse_cell("D11")} <= flooded(editor.document.draft.chart, parse_cell("B2"))
    assert editor.document.history.count() == 1
    press(window, Key.Key_Z, CTRL)
    assert set("".join(editor.canvas.scenario.chart.rows)) == {"."}
    assert not editor.document.modified
    press(window, Key.Key_Y, CTRL)
    assert terrain(editor, "R4") is Terrain.LAND


@pytest.mark.parametrize("key", [Key.Key_Escape, Key.Key_V])
def test_a_stroke_that_is_broken_off_leaves_nothing(window, editor, key):
    take(editor, "brush")
    QTest.mousePress(editor.canvas, LEFT, pos=point(editor, "A1"))
    QTest.mouseMove(editor.canvas, point(editor, "D1"))
    assert editor.canvas.scenario.chart.rows[0] == ",,,,...."
    press(window, key)
    QTest.mouseRelease(editor.canvas, LEFT, pos=point(editor, "D1"))
    assert (editor.canvas.scenario.chart.rows[0], editor.document.modified) == ("........", False)


def test_line_fill_and_picker(window, editor):
    take(editor, "line")
    stroke(editor, "D1", "H3", "D5")
    press(window, Key.Key_2)
    take(editor, "fill")
    tap(editor, "A1")
    assert editor.document.draft.chart.rows == ("~~~,....",) * 5
    take(editor, "picker")
    tap(editor, "H1")
    tap(editor, "D3")
    assert editor.document.draft.chart.rows == ("~~~.....",) * 5


def test_place_names_are_added_moved_and_removed(editor):
    def name_it(dialog):
        QTest.keyClicks(dialog.findChild(QLineEdit), "The Bar")
        click(dialog.go)

    take(editor, "names")
    with answering(name_it):
        tap(editor, "D1")
    stroke(editor, "D1", "E5")
    assert editor.document.draft.labels == [{"at": "E5", "text": "The Bar"}]
    with answering("Remove"):
        tap(editor, "E5")
    assert "labels" not in editor.document.draft.table("map")


def test_a_battle_can_be_made_by_keyboard(window):
    editor = edit(window)

    def keys(*pressed, modifier=Qt.KeyboardModifier.NoModifier):
        for key in pressed:
            press(window, key, modifier)

    keys(Key.Key_R)
    keys(Key.Key_Left, Key.Key_Left, modifier=Qt.KeyboardModifier.ShiftModifier)
    keys(Key.Key_Return, *[Key.Key_Right] * 19, Key.Key_Return)
    assert [terrain(editor, f"K{row}") for row in range(3, 8)] == list("#,~..")
    for search, steps in (("monitor", 1), ("virginia", 15)):
        keys(Key.Key_F, modifier=CTRL)
        QTest.keyClicks(window.focusWidget(), search)
        keys(Key.Key_Return, *[Key.Key_Left] * steps, Key.Key_Space)
    keys(Key.Key_Period, Key.Key_Return, Key.Key_Up, Key.Key_Return, Key.Key_E)
    monitor, virginia = scenario_from(editor.document.draft.document, "").ships
    assert (monitor.name, str(monitor.at), monitor.side) == ("USS Monitor", "S6", "red")
    assert (str(virginia.at), virginia.side) == ("D7", "blue")
    assert editor.status.place.text().startswith("S6 deep water")


def test_a_ship_is_moved_turned_duplicated_renamed_and_handed_over(window, editor):
    stroke(editor, "B2", "G4")
    assert "already at G4" in editor.status.advice.text()
    stroke(editor, "B2", "C3")
    press(window, Key.Key_Q)
    press(window, Key.Key_D, CTRL)
    press(window, Key.Key_X)
    press(window, Key.Key_F2)
    QTest.keyClicks(window.focusWidget(), "Queen of the West")
    ships = scenario_from(editor.document.draft.document, "").ships
    assert [(s.name, str(s.at), s.facing, s.side) for s in ships[::2]] == [
        ("<b>Tom & Co", "C3", "N", "red"),
        ("Queen of the West", "C2", "N", "blue"),
    ]
    assert editor.document.history.count() == 5
    editor.document.history.setIndex(0)
    assert [str(s.at) for s in editor.canvas.scenario.ships] == ["B2", "G4"]


def test_a_fort_dropped_beside_the_bank_stands_on_it_and_faces_the_water(editor):
    take(editor, "line")
    stroke(editor, "A1", "H1")
    drop(editor, "generic-earthwork", "E2")
    fort = editor.document.draft.ship(2)
    assert (str(fort.at), fort.facing) == ("E1", "S")


def test_the_checks_are_those_of_the_command_and_lead_to_their_cell(qtbot, editor):
    take(editor, "line")
    stroke(editor, "A1", "A5")
    stroke(editor, "G4", "G4")
    qtbot.waitUntil(lambda: editor.checks.verdict.text() == "1 error and 1 warning")
    assert editor.checker.problems == problems_in((editor.document.draft.document, None))
    listed = editor.checks.list
    assert listed.item(1).text().startswith("<b>Tom & Co: no way home")
    click(listed.viewport(), listed.visualItemRect(listed.item(0)).center())
    assert (editor.document.selected, str(editor.canvas.cursor_cell)) == (1, "G4")
    with answering("OK") as said:
        click(editor.play_button)
    assert "low shore at G4" in said[0]


def test_a_large_map_is_checked_in_another_process_even_after_that_is_ended(qtbot, window):
    editor = edit(
        window, document=document(ship("red", "B2", "E"), ship("blue", "Z4", "W"), rows=["#" + "." * 39] * 30)
    )
    qtbot.waitUntil(lambda: editor.checker.complete, timeout=30_000)
    assert ["no way home" in problem.cause for problem in editor.checker.problems] == [True]
    editor.checker.errand.worker.process.kill()
    editor.document.edit("Clear", editor.document.draft.with_rows(["." * 40] * 30))
    qtbot.waitUntil(lambda: editor.checks.verdict.text() == "Ready to play", timeout=30_000)


def test_a_change_of_rules_is_explained_and_can_be_declined(window, editor):
    press(window, Key.Key_4, CTRL)
    with answering("Cancel") as said:
        choose(editor.battle.rules, "Dreadnoughts")
    assert "by estimate, for you to check: <b>Tom & Co and blue" in said[0]
    assert (editor.battle.rules.chosen(), editor.document.modified) == ("riverine", False)
    with answering("Change"):
        choose(editor.battle.rules, "Dreadnoughts")
    assert scenario_from(editor.document.draft.document, "").ships[1].guns[0].range


def test_a_blank_map_follows_the_rule_set_to_nine_squares_and_back(window):
    editor = edit(window)
    choose(editor.catalogue.rules, "Ironclads, 3")
    assert editor.document.draft.table("map") == {"grid": "square", "rows": "...\n" * 3}
    choose(editor.catalogue.rules, "River War")
    assert editor.document.draft.document == Draft.blank().document


@pytest.mark.parametrize(
    ("answer", "width", "cells"), [("Use a 3 × 3 map", 3, ["A1", "C3"]), ("Keep this map", 8, ["B2", "G4"])]
)
def test_a_battle_under_way_is_offered_nine_squares(editor, answer, width, cells):
    with answering(answer):
        choose(editor.catalogue.rules, "Ironclads, 3")
    made = scenario_from(editor.document.draft.document, "")
    assert (made.rules, made.chart.width, [str(each.at) for each in made.ships]) == ("ironclad-3x3", width, cells)
    assert editor.document.history.count() == 1
    with answering(*["Keep this map"] * (width == 3)):
        choose(editor.catalogue.rules, "Ironclads (")
    assert (editor.document.draft.rule_set.id, editor.document.draft.chart.width) == ("ironclad", width)


def test_the_map_is_fitted_again_when_undo_changes_its_size(editor):
    canvas, document = editor.canvas, editor.document
    document.edit("Enlarge", document.draft.with_rows(["." * 28] * 28))
    canvas.fit()
    canvas.zoom_by(2)
    editor.undo.trigger()
    assert all(canvas.rect().contains(point(editor, cell)) for cell in ("A1", "H5"))
    assert point(editor, "H1").x() - point(editor, "A1").x() > canvas.width() / 2


def test_the_cells_description_follows_an_edit(window, editor):
    press(window, Key.Key_Period)
    assert "Tom & Co" in editor.status.place.text()
    press(window, Key.Key_Delete)
    assert editor.status.place.text() == "B2 deep water"


def test_a_typed_cell_counts_at_once_and_one_off_the_map_is_refused(editor):
    tap(editor, "B2")
    field = editor.fleet.at
    field.selectAll()
    QTest.keyClicks(field, "c3")
    assert editor.document.draft.ships[0]["at"] == "C3"
    QTest.keyClicks(field, "9")
    QTest.keyClick(field, Key.Key_Return)
    assert (field.text(), editor.status.advice.text()) == ("C3", "The map has no cell 'c39'.")


def test_a_play_test_is_not_autosaved_and_leads_back_even_when_played_again(qtbot, window, editor, home):
    click(editor.play_button)
    window.current.commands.play_again()
    qtbot.waitUntil(lambda: window.current.game.begun)
    click(button(window.current, "Back to editor"))
    assert window.current is editor
    assert not list(home.glob("autosaves/*"))


@pytest.mark.parametrize(("answer", "kept"), [("Keep", True), ("Discard", False)])
def test_leaving_the_designer_offers_to_keep_the_design(editor, answer, kept):
    def leave(designer):
        click(designer.diagram.stations["B"])
        with answering(answer):
            designer.reject()

    with answering(leave):
        click(editor.catalogue.new)
    assert ("new-ship" in load_catalogue().designs) == kept
    assert editor.catalogue.shelf.verticalScrollBar().value() == 0


def test_texts_turns_sides_and_house_rules_are_edited(window, editor):
    press(window, Key.Key_4, CTRL)
    QTest.keyClicks(editor.battle.briefing, "Hold the bar")
    editor.battle.turns.selectAll()
    QTest.keyClicks(editor.battle.turns, "12")
    press(window, Key.Key_3, CTRL)
    side = editor.sides.sides[1]
    choose(side.exit, "North")
    side.bonus.selectAll()
    QTest.keyClicks(side.bonus, "-2.5")
    press(window, Key.Key_4, CTRL)
    QTest.keyClick(editor.battle.house_rules.rows["movement"].fields[0], Key.Key_Down)
    made = scenario_from(editor.document.draft.document, "")
    assert (made.briefing, made.turns, made.options) == ("Hold the bar", 12, {"movement": "by-ship"})
    assert (made.sides[1].exit, made.sides[1].bonus) == ("north", -2.5)
    assert editor.document.history.count() == 5


def test_a_generated_map_follows_its_seed_and_leaves_no_ship_ashore(editor):
    def generate(dialog):
        choose(dialog.grid, "Hexes, pointed")
        for field, value in ((dialog.columns, 16), (dialog.rows, 12), (dialog.seed, 7)):
            field.setValue(value)
        click(dialog.go)

    with answering(generate):
        click(editor.map_buttons[0])
    made = scenario_from(editor.document.draft.document, "")
    assert made.chart.rows == generate_rows("river", "hex-pointy", 16, 12, 7)


def test_a_resize_names_the_ships_that_it_cuts_off(editor):
    def crop(dialog):
        dialog.edges["west"].setValue(-8)
        dialog.work_out()
        assert not dialog.go.isEnabled()
        dialog.edges["west"].setValue(-2)
        dialog.work_out()
        assert "Cut off, and so removed: <b>Tom & Co" in dialog.remark.text()
        click(dialog.go)

    with answering(crop):
        click(editor.map_buttons[1])
    assert [str(each.at) for each in editor.canvas.scenario.ships] == ["E4"]


def test_a_tiled_map_is_imported_through_a_table_of_its_tiles(editor, tmp_path, monkeypatch):
    path = tmp_path / "河.tmx"
    path.write_text(TILED.format(",".join("7" * 8 + "2" * 28 + "0" * 4)))
    monkeypatch.setattr(map_commands, "ask_to_open", lambda *_: path)

    def give_terrains(dialog):
        click(dialog.givers[Terrain.SHALLOWS])
        click(dialog.givers[Terrain.LAND])
        choose(dialog.default, "Minefield")
        click(dialog.go)

    with answering(give_terrains):
        click(editor.map_buttons[2])
    assert editor.document.draft.chart.rows == ("########", *["~~~~~~~~"] * 3, "~~~~****")
    path.write_text(path.read_text().replace("orthogonal", "isometric"))
    with answering("OK") as said:
        click(editor.map_buttons[2])
    assert "isometric" in said[0]


def test_tiles_with_no_telling_name_are_guessed_by_colour(editor, tmp_path, monkeypatch):
    colours = "#1f4e8c", "#8fc3e0", "#e3d29a", "#8fb070", "#808080"
    sheet = QImage(8 * len(colours), 8, QImage.Format.Format_RGB32)
    with QPainter(sheet) as painter:
        for place, colour in enumerate(colours):
            painter.fillRect(8 * place, 0, 8, 8, QColor(colour))
    sheet.save(str(tmp_path / "tiles.png"))
    tileset = 'name="t" tilewidth="8" tileheight="8" columns="5"><image source="tiles.png" width="40"/></tileset>'
    path = tmp_path / "map.tmx"
    path.write_text(TILED.format(",".join("11112345" * 5)).replace('source="missing.tsx"/>', tileset))
    monkeypatch.setattr(map_commands, "ask_to_open", lambda *_: path)
    with answering("Import"):
        click(editor.map_buttons[2])
    assert editor.document.draft.chart.rows == ("....~,#.",) * 5


def test_a_ship_is_refitted_and_her_other_ratings_follow_until_set(window, editor):
    def refit(designer):
        hulls = designer.hulls
        hulls["riverine"].fields["tons"].setValue(5000)
        click(designer.tabs, designer.tabs.tabRect(1).center())
        assert hulls["ironclad"].fields["size"].value() == 4
        hulls["ironclad"].fields["armour"].setValue(5)
        click(designer.tabs, designer.tabs.tabRect(0).center())
        hulls["riverine"].fields["tons"].setValue(200)
        click(designer.diagram.stations["T"])
        designer.diagram.stations["B"].emptied.emit()
        click(designer.keep, QPoint(8, designer.keep.height() // 2))
        click(designer.go)

    tap(editor, "G4")
    with answering(refit):
        click(editor.fleet.refit)
    refitted, design = editor.document.draft.ship(1), load_catalogue().designs["blue"]
    assert (refitted.hull, [gun.mount for gun in refitted.guns]) == (2, ["T"])
    assert (design.ship("ironclad").size, design.ship("ironclad").armour) == (4, 5)
    assert [gun.mount for gun in design.ship("steam-ram").guns] == ["T"]


def test_balance_is_tested_on_the_open_draft(window, editor, monkeypatch):
    asked = []
    monkeypatch.setattr(window, "lab", lambda *args: asked.append(args))
    stroke(editor, "B2", "C3")
    press(window, Key.Key_F6)
    assert asked[0][0]["ships"][0]["at"] == "C3"


def test_every_control_has_a_name_and_fits_a_small_screen(qtbot, window, editor):
    tap(editor, "G4")
    for number in range(editor.tabs.count()):
        editor.tabs.setCurrentIndex(number)
        qtbot.wait(1)
        assert not any(a.horizontalScrollBar().maximum() for a in editor.findChildren(QScrollArea) if a.isVisible())
        for kind in (QAbstractButton, QComboBox, QAbstractSpinBox, QAbstractItemView):
            for control in filter(lambda each: each.isVisible(), editor.findChildren(kind)):
                assert control.accessibleName() or control.text(), control
    assert window.size().toTuple() == (1280, 720)


def test_a_ship_that_starts_broken_off_is_noticed_and_her_damage_follows_the_rules(qtbot, window):
    editor = edit(window, bundled_paths()["memphis"])
    tap(editor, "N4")
    editor.fleet.damage.setValue(8)
    qtbot.waitUntil(lambda: editor.checks.verdict.text() == "1 warning")
    assert "Benton starts breaking off" in editor.checks.list.item(0).text()
    press(window, Key.Key_4, CTRL)
    with answering("Change") as said:
        choose(editor.battle.rules, "Ram and Spar")
    assert "Benton (8 of 10 to 4 of 5)" in said[0]
    assert [each.damage for each in scenario_from(editor.document.draft.document, "").ships if each.damage] == [4]
