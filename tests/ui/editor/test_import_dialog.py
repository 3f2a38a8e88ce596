import json

import pytest
from PySide6.QtGui import QColor, QImage

from navalgame.drawing.theme import LIGHT
from navalgame.editing.draft import Draft
from navalgame.editing.tiled.reader import read_tiled
from navalgame.grid.terrain import Terrain
from navalgame.ui.editor.import_dialog import ImportDialog
from navalgame.ui.editor.tile_pictures import pictures_of, terrains_by_colour

MAP = '<map orientation="orthogonal" width="2" height="1">{}</map>'
LAYER = '<layer name="{}" visible="{}"><data encoding="csv">{}</data></layer>'


@pytest.mark.parametrize("ending", ["tmx", "tmj"])
def test_a_tilesets_transparent_colour_is_neither_shown_nor_guessed_from(qapp, tmp_path, ending):
    sheet = QImage(8, 8, QImage.Format.Format_RGB32)
    sheet.fill(QColor("#ff00ff"))
    for x in range(2, 6):
        for y in range(2, 6):
            sheet.setPixelColor(x, y, QColor("#8fb070"))
    sheet.save(str(tmp_path / "t.png"))
    xml = """<tileset firstgid="1" tilewidth="8" tileheight="8" columns="1">
        <image source="t.png" trans="ff00ff"/></tileset>"""
    keys = {
        "firstgid": 1,
        "tilewidth": 8,
        "tileheight": 8,
        "columns": 1,
        "image": "t.png",
        "transparentcolor": "#ff00ff",
    }
    as_json = {"orientation": "orthogonal", "width": 1, "height": 1, "tilesets": [keys], "layers": [{"data": [1]}]}
    text = MAP.format(xml + LAYER.format("a", 1, "1,1")) if ending == "tmx" else json.dumps(as_json)
    (path := tmp_path / f"map.{ending}").write_text(text)
    pictures = pictures_of(read_tiled(path).tiles, 64)
    assert [pictures[1].pixelColor(at, at).alpha() for at in (0, 32)] == [0, 255]
    assert terrains_by_colour(pictures) == {1: Terrain.LAND}


def test_a_hidden_layer_can_be_ticked_and_terrains_already_given_are_kept(qtbot, tmp_path):
    layers = [("sea &amp; land", 0, "1,2"), ("roads", 1, "3,0"), ("damaged", 0, "1")]
    (path := tmp_path / "map.tmx").write_text(MAP.format("".join(LAYER.format(*each) for each in layers)))
    tiled = read_tiled(path)
    qtbot.addWidget(dialog := ImportDialog(None, Draft.of(tiled.document({})), tiled, LIGHT))

    def tick(name):
        dialog.layers[name].click()
        dialog.work_out()
        return dialog.draft.chart.rows if dialog.go.isEnabled() else dialog.remark.text()

    dialog.givers[Terrain.MINES].click()
    assert tick("roads") == "Tick the layer that holds the terrain."
    assert tick("sea & land") == ("..",)
    dialog.givers[Terrain.LAND].click()
    assert tick("damaged") == "Layer 'damaged': it has 1 tiles where 2 x 1 are needed."
    assert tick("damaged") == ("#.",)
    assert tick("roads") == ("*.",)
