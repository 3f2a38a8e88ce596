import base64
import gzip
import itertools
import json
import math
import struct
import tomllib
import zlib
from random import Random

import pytest
import zstandard

from navalgame import Game
from navalgame.cli import main
from navalgame.editing.tiled.reader import read_tiled
from navalgame.files.problems import BadFile
from navalgame.files.scenario_reader import examine
from navalgame.grid.cells import Cell
from navalgame.grid.layouts import GRIDS
from navalgame.grid.terrain import Terrain

PACKERS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstandard.compress}
STAGGERS = list(itertools.product("xy", ("odd", "even")))


def packed(numbers, compression=""):
    return base64.b64encode(PACKERS[compression](struct.pack(f"<{len(numbers)}I", *numbers))).decode()


def layer(numbers, attributes=""):
    return f'<layer name="ground" {attributes}><data encoding="csv">{",".join(map(str, numbers))}</data></layer>'


@pytest.fixture
def tmx(tmp_path):
    def write(body, **attributes):
        attributes = {"orientation": "orthogonal", "width": 3, "height": 2, "tilewidth": 32} | attributes
        written = " ".join(f'{key}="{value}"' for key, value in attributes.items())
        path = tmp_path / "河_map.tmx"
        path.write_text(f'<?xml version="1.0" encoding="UTF-8"?>\n<map {written}>\n{body}\n</map>', "utf-8")
        return path

    return write


@pytest.fixture
def tmj(tmp_path):
    def write(*layers, **keys):
        keys = {"type": "map", "orientation": "orthogonal", "width": 3, "height": 2, "layers": layers} | keys
        (path := tmp_path / "map.tmj").write_text(json.dumps(keys))
        return path

    return write


def hexagonal(axis, index):
    sizes = {"tilewidth": 64, "tileheight": 56} if axis == "x" else {"tilewidth": 56, "tileheight": 64}
    return {"orientation": "hexagonal", "staggeraxis": axis, "staggerindex": index, "hexsidelength": 32} | sizes


def pixel_centre(x, y, axis, index):
    """Where Tiled draws a cell of such a map."""
    if axis == "x":
        return x * 48 + 32, y * 56 + 28 + 28 * ((x & 1) ^ (index == "even"))
    return x * 56 + 28 + 28 * ((y & 1) ^ (index == "even")), y * 48 + 32


def assert_same_layout(tiled, places, axis, index):
    """Tile n + 1 was painted at places[n]."""
    cells = {tile: Cell(col, row) for row, line in enumerate(tiled.cells) for col, tile in enumerate(line) if tile}
    assert (len(cells), tiled.grid) == (len(places), "hex" if axis == "x" else "hex-pointy")
    grid, (x_step, y_step) = GRIDS[tiled.grid], (16, 28) if axis == "x" else (28, 16)
    for a, b in itertools.combinations(range(min(30, len(places))), 2):
        (x0, y0), (x1, y1) = pixel_centre(*places[a], axis, index), pixel_centre(*places[b], axis, index)
        east, south = grid.offset(cells[a + 1], cells[b + 1])
        assert (east * x_step, south * y_step) == (x1 - x0, y1 - y0)
        assert (grid.distance(cells[a + 1], cells[b + 1]) == 1) == (math.dist((x0, y0), (x1, y1)) < 60)


@pytest.mark.parametrize(("axis", "index"), STAGGERS)
@pytest.mark.parametrize("size", [(5, 4), (200, 3), (3, 200)])
def test_every_stagger_keeps_tileds_neighbours_and_bearings(tmx, axis, index, size):
    places = sorted(itertools.product(*map(range, size)), key=sum)
    numbers = [places.index((x, y)) + 1 for y in range(size[1]) for x in range(size[0])]
    tiled = read_tiled(tmx(layer(numbers), width=size[0], height=size[1], **hexagonal(axis, index)))
    assert_same_layout(tiled, places, axis, index)
    assert bool(tiled.empty_cells) == bool(tiled.notes) == (index == "even")
    assert max(tiled.width, tiled.height) <= 200


@pytest.mark.parametrize(("axis", "index"), STAGGERS)
@pytest.mark.parametrize("corner", [(-3, -2), (-2, -3), (-19, 15), (4, 4)])
def test_infinite_maps_with_negative_chunks(tmx, tmj, axis, index, corner):
    places = [(corner[0] + x, corner[1] + y) for y in range(5) for x in range(5)]
    chunks = []
    for left, top in sorted({(x // 16 * 16, y // 16 * 16) for x, y in places}):
        cells = [(left + x, top + y) for y in range(16) for x in range(16)]
        numbers = [places.index(cell) + 1 if cell in places else 0 for cell in cells]
        chunks.append({"x": left, "y": top, "width": 16, "height": 16, "data": packed(numbers, "zlib")})
    xml = "".join('<chunk x="{x}" y="{y}" width="16" height="16">{data}</chunk>'.format(**chunk) for chunk in chunks)
    body = (
        f'<layer><data encoding="base64" compression="zlib">{xml}</data></layer><layer><data encoding="csv"/></layer>'
    )
    as_json = {"type": "tilelayer", "encoding": "base64", "compression": "zlib", "chunks": chunks}
    for path in (
        tmx(body, infinite=1, **hexagonal(axis, index)),
        tmj(as_json, infinite=True, **hexagonal(axis, index)),
    ):
        tiled = read_tiled(path)
        assert_same_layout(tiled, places, axis, index)
        assert tiled.empty_cells in (0, 5)


@pytest.mark.parametrize("compression", PACKERS)
def test_every_encoding_and_flag_bit(tmx, tmj, compression):
    numbers = [1, 0x80000002, 0x40000003, 0x20000004, 0xF0000005, 0x10000000]
    text, elements = packed(numbers, compression), "".join(f'<tile gid="{n}"/>' for n in numbers[:5]) + "<tile/>"
    for write in (
        lambda: tmx(f'<layer><data encoding="base64" compression="{compression}">\n  {text}\n</data></layer>'),
        lambda: tmj({"type": "tilelayer", "encoding": "base64", "compression": compression, "data": text}),
        lambda: tmx(f"<layer><data>{elements}</data></layer>"),
        lambda: tmx(layer(numbers)),
        lambda: tmj({"type": "tilelayer", "data": numbers}),
    ):
        assert read_tiled(write()).cells == ((1, 2, 3), (4, 5, 0))


def test_the_top_visible_layer_wins_and_what_is_left_out_is_noted(tmx):
    hidden = f'<group name="sketch" visible="0">{layer([9] * 6)}</group>'
    others = '<imagelayer name="sky"/><objectgroup name="things"><object template="gone.tx"/></objectgroup>'
    group = f"<group><group>{layer([2, 2, 2, 0, 0, 0])}</group></group>"
    tiled = read_tiled(tmx(layer([1] * 6) + group + layer([3, 0, 0, 0, 0, 3]) + hidden + others))
    assert tiled.cells == ((3, 2, 2), (1, 1, 3))
    assert [(tile.id, tile.count) for tile in tiled.tiles] == [(1, 2), (2, 2), (3, 2)]
    assert [note.split("'")[1] for note in tiled.notes] == ["sketch", "sky", "gone.tx", "things"]


@pytest.mark.parametrize(("axis", "index"), STAGGERS)
def test_named_points_become_place_names_in_their_own_cells(tmx, axis, index):
    random = Random(1)
    centres = [pixel_centre(x, y, axis, index) for y in range(2) for x in range(3)]
    points = "".join(
        f'<object name="{n}" x="{x + random.uniform(-18, 18)}" y="{y + random.uniform(-18, 18)}"><point/></object>'
        for n, (x, y) in enumerate(centres, 1)
    )
    tiled = read_tiled(tmx(f"{layer(range(1, 7))}<objectgroup>{points}</objectgroup>", **hexagonal(axis, index)))
    assert [tiled.cells[label.at.row][label.at.col] for label in tiled.labels] == [1, 2, 3, 4, 5, 6]


def test_tiles_get_names_and_pictures_and_a_missing_tileset_stops_nothing(tmx, tmp_path):
    (tmp_path / "sheet.png").touch()
    (tmp_path / "more.tsj").write_text('{"name": "more", "tiles": [{"id": 1, "image": "art/ShallowWater.png"}]}')
    tilesets = """<tileset firstgid="1" name="sheet" tilewidth="8" tileheight="9" columns="2" margin="1" spacing="2">
        <image source="sheet.png"/><tile id="3" type="Hills"/></tileset>
        <tileset firstgid="10" source="more.tsj"/><tileset firstgid="20" source="gone.tsx"/>"""
    tiled = read_tiled(tmx(tilesets + layer([1, 4, 11, 21, 0, 0])))
    assert [(tile.name, tile.image, tile.rect, tile.guess) for tile in tiled.tiles] == [
        ("sheet 0", tmp_path / "sheet.png", (1, 1, 8, 9), None),
        ("Hills", tmp_path / "sheet.png", (11, 12, 8, 9), Terrain.LAND),
        ("ShallowWater", tmp_path / "art/ShallowWater.png", None, Terrain.SHALLOWS),
        ("", None, None, None),
    ]
    assert "gone.tsx" in tiled.notes[0]


@pytest.mark.parametrize(
    ("body", "attributes", "message"),
    [
        ("", {"orientation": "isometric"}, "this is an isometric map"),
        ("", {"orientation": "staggered"}, "staggered isometric"),
        ("", {"width": 100_000}, "past the limit of 200 x 200"),
        ("", {"width": 200, "height": 200} | hexagonal("x", "even"), "with the padding .* limit of 200 x 200"),
        ("", {"width": "wide"}, "width must be a number"),
        ("", {"infinite": 1}, "no tiles"),
        ("<layer>", {}, "line 4: not valid XML"),
        (layer([1, 2]), {}, "layer 'ground': it has 2 tiles where 3 x 2 are needed"),
        (layer([1, 2, 3, 4, 5, -6]), {}, "not a list of tile numbers"),
        (layer([1] * 6, 'x="1"'), {}, "outside the map"),
        (layer([1, *[0] * 199, 1], 'width="201" height="1"'), {"infinite": 1}, "limit of 200 x 200"),
        ('<layer><data encoding="base64" compression="lzma">AAAA</data></layer>', {}, "allowed: zlib, gzip, zstd"),
        ('<layer><data encoding="base64" compression="zstd">AAAA</data></layer>', {}, "damaged"),
        ('<layer><data encoding="base64">A!AA</data></layer>', {}, "not valid base64"),
    ],
)
def test_refusals_name_the_cause(tmx, body, attributes, message):
    with pytest.raises(BadFile, match=message):
        read_tiled(tmx(body, **attributes))


def test_a_layer_that_unpacks_past_the_limit_is_refused(tmj):
    repeats = struct.pack("<I", 128 * 1024 << 3 | 2)  # a zstd block of zeros
    undeclared = b"\x28\xb5\x2f\xfd\x00\x58" + repeats * 100_000 + b"\x01\x00\x00"
    bombs = [(name, pack(bytes(21 << 20))) for name, pack in PACKERS.items() if name] + [("zstd", undeclared)]
    for compression, bomb in bombs:
        keys = {"encoding": "base64", "compression": compression, "data": base64.b64encode(bomb).decode()}
        with pytest.raises(BadFile, match="limit of 20 MB"):
            read_tiled(tmj(keys))


def test_all_the_layers_count_toward_the_limit(tmj):
    blank = {"encoding": "base64", "compression": "zlib", "data": packed([0] * 40_000, "zlib")}
    with pytest.raises(BadFile, match="limit of 20 MB"):
        read_tiled(tmj(*[blank] * 132, width=200, height=200))


def test_any_value_anywhere_gives_a_map_or_a_plain_refusal(tmj):
    chunk = {"x": -2, "y": 0, "width": 2, "height": 1, "data": [1, 2]}
    tiles = {"type": "tilelayer", "name": "a", "offsetx": 0, "encoding": "csv", "chunks": [chunk]}
    text = {"x": 1, "y": 1, "width": 4, "text": {"text": "Bay"}, "name": "", "point": False}
    names = {"type": "objectgroup", "objects": [text]}
    tile = {"id": 0, "image": "a.png", "properties": [{"name": "terrain", "value": "sea"}]}
    tileset = {"firstgid": 1, "tilewidth": 2, "tileheight": 2, "spacing": 0, "image": "b.png", "tiles": [tile]}
    keys = {"infinite": True, "tilesets": [tileset], "layers": [tiles, names]} | hexagonal("x", "odd")
    read = 0
    for table in (chunk, tiles, text, names, tile, tileset, keys):
        for key, sound in table.items():
            for table[key] in (None, -2, 0, 1.5, 10**400, math.nan, "", "\ud800\0", [], [None], [{}], {}, sound):
                try:
                    read += bool(read_tiled(tmj(**keys)).document({}))
                except BadFile as error:
                    assert error.problems[0].cause
    assert read > 100


def test_the_command_writes_a_draft_that_lacks_only_ships(tmx, tmp_path, capsys):
    path, out = tmx(layer([1, 2, 3, 4, 0, 5])), tmp_path / "draft.toml"
    assert (
        main(["import", str(path), "-o", str(out), "--terrain", "1=Land, 2-3=deep,9=mines", "--default", "shore"]) == 0
    )
    draft = tomllib.loads(out.read_text("utf-8"))
    assert (draft["title"], draft["map"]) == ("河 map", {"grid": "square", "rows": "#..\n,,,\n"})
    assert {problem.cause for problem in examine(draft).problems} == {"it has no ship"}
    assert "tile 9, which no cell shows" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("option", "message"),
    [
        ("--terrain=1=lava", "allowed: deep, shallows, mines, obstruction, shore, land"),
        ("--terrain=land", 'such as "1=land"'),
        ("--terrain=1-3=land,2=deep", "tile 2 two terrains"),
        ("--terrain=0=land", "numbered from 1"),
        ("--default=sea", "allowed: deep"),
    ],
)
def test_bad_options_write_nothing(tmx, tmp_path, capsys, option, message):
    assert main(["import", str(tmx(layer([1] * 6))), "-o", str(tmp_path / "out.toml"), option]) == 2
    assert message in capsys.readouterr().err
    assert not (tmp_path / "out.toml").exists()


def test_a_draft_is_replaced_but_not_a_scenario_with_ships_nor_the_map(tmx, tmp_path):
    path, out = str(tmx(layer([1] * 6))), tmp_path / "out.toml"
    assert [main(["import", path, "-o", name]) for name in (str(out), str(out), path)] == [0, 0, 2]
    out.write_text(scenario := '[[ships]]\nid = "monitor\n')
    assert (main(["import", path, "-o", str(out)]), out.read_text()) == (2, scenario)
    assert main(["import", path, "-o", str(out), "--force"]) == 0
    assert "[map]" in out.read_text("utf-8")


def places_named(path):
    return {label.text: str(label.at) for label in read_tiled(path).labels}


@pytest.mark.parametrize(("rotation", "cell"), [(0, "G2"), (90, "C5"), (-270, "C5"), (45, "F4")])
def test_text_is_placed_at_the_centre_of_its_turned_box(tmx, tmj, rotation, cell):
    box = {"x": 96, "y": 32, "width": 224, "height": 32, "rotation": rotation}
    xml = f'<object x="96" y="32" width="224" height="32" rotation="{rotation}"><text>River</text></object>'
    as_json = {"type": "objectgroup", "objects": [box | {"text": {"text": "River"}}]}
    for path in (tmx(f"<objectgroup>{xml}</objectgroup>", width=10, height=10), tmj(as_json, width=10, height=10)):
        assert places_named(path) == {"River": cell}


def test_objects_take_what_they_do_not_set_from_their_templates(tmx, tmj, tmp_path):
    (tmp_path / "town.tx").write_text('<template><object name="Town"><point/></object></template>')
    sign = {"width": 128, "height": 20, "text": {"text": "Bay"}}
    (tmp_path / "sign.tj").write_text(json.dumps({"type": "template", "object": sign}))
    objects = [
        {"template": "town.tx", "x": 5, "y": 5},
        {"template": "town.tx", "x": 40, "y": 40, "name": "Cairo"},
        {"template": "town.tx", "x": 40, "y": 5, "name": "Hidden", "visible": 0},
        {"template": "sign.tj", "x": 10, "y": 40},
        {"template": "gone.tx", "x": 5, "y": 5},
    ]
    xml = "".join("<object {}/>".format(" ".join(f'{k}="{v}"' for k, v in each.items())) for each in objects)
    for path in (tmx(f"<objectgroup>{xml}</objectgroup>"), tmj({"type": "objectgroup", "objects": objects})):
        assert places_named(path) == {"Town": "A1", "Cairo": "B2", "Bay": "C2"}
        assert "the template 'gone.tx' cannot be read" in read_tiled(path).notes[0]


@pytest.mark.parametrize("axis", "xy")
@pytest.mark.parametrize(
    ("release", "length", "side", "pitch"),
    [
        ("1.8.2", 32, 17, 24),
        ("1.8.2", 33, 16, 24),
        ("1.10.0", 33, 17, 24),
        ("1.10.1", 33, 17, 25),
        ("1.11", 32, 17, 24),
    ],
)
def test_odd_hex_sizes_are_divided_in_whole_pixels_as_tiled_does(tmj, axis, release, length, side, pitch):
    step = 1 if axis == "x" else -1
    (x, y), tile = (150 * pitch + 16, 180 * 28 + 14)[::step], (length, 29)[::step]
    keys = {"tilewidth": tile[0], "tileheight": tile[1], "hexsidelength": side, "tiledversion": release}
    names = {"type": "objectgroup", "objects": [{"name": "Far", "point": True, "x": x, "y": y}]}
    tiled = read_tiled(tmj(names, width=200, height=200, **hexagonal(axis, "odd") | keys))
    assert tiled.labels[0].at == Cell(*(150, 180)[::step])


def test_names_stay_on_their_tiles_when_layers_and_groups_are_offset(tmx):
    names = '<objectgroup offsety="32"><object name="Fort" x="5" y="5"><point/></object></objectgroup>'
    assert places_named(tmx(f'{layer([1] * 6)}<group offsetx="32">{names}</group>')) == {"Fort": "B2"}
    assert places_named(tmx(f'<group offsetx="64">{layer([1] * 6)}{names}</group>')) == {"Fort": "A2"}


@pytest.mark.parametrize("clear", ['opacity="0"', 'opacity="0.0"', 'tintcolor="#00ffffff"'])
def test_a_wholly_transparent_layer_or_group_is_left_out_with_a_warning(tmx, clear):
    for sketch in (layer([3] * 6, clear), f"<group {clear}>{layer([3] * 6)}</group>"):
        tiled = read_tiled(tmx(layer([1] * 6) + layer([2, 0, 0, 0, 0, 0], 'opacity="0.1"') + sketch))
        assert tiled.cells == ((2, 1, 1), (1, 1, 1))
        assert ["wholly transparent" in note for note in tiled.notes] == [True]


@pytest.mark.parametrize(
    ("chosen", "row"),
    [
        ([], (0, 3, 0)),
        (["Terrain"], (1, 1, 1)),
        (["roads", "terrain"], (1, 3, 1)),
        (["survey"], (0, 0, 4)),
        (["marks"], (5, 0, 4)),
        (["marks #4"], (5, 0, 0)),
    ],
)
def test_layers_are_chosen_by_name_hidden_or_not(tmj, chosen, row):
    marks = [{"name": "marks", "data": [0, 0, 4]}, {"name": "marks", "data": [5, 0, 0], "opacity": 0}]
    path = tmj(
        {"name": "terrain", "data": [1, 1, 1], "visible": False},
        {"name": "roads", "data": [0, 3, 0]},
        {"name": "survey", "type": "group", "visible": False, "layers": marks},
        {"name": "names", "type": "objectgroup", "objects": [{"name": "Bay", "point": True}]},
        height=1,
    )
    tiled = read_tiled(path, chosen)
    assert (tiled.cells, len(tiled.labels), bool(tiled.notes)) == ((row,), 1, not chosen)
    assert list(tiled.layers) == ["terrain", "roads", "marks #3", "marks #4"]


def test_an_infinite_map_whose_layers_are_all_hidden_is_still_read(tmj):
    hidden = {"visible": False, "chunks": [{"width": 2, "height": 1, "data": [1, 2]}]}
    assert read_tiled(tmj(hidden, infinite=True)).cells == ((1, 2),)


def test_the_command_takes_layers_and_lists_them_when_one_is_unknown(tmx, tmp_path, capsys):
    command = ["import", str(tmx(layer([1] * 6, 'visible="0"'))), "-o", str(out := tmp_path / "out.toml")]
    assert (main([*command, "--layer", "grund"]), out.exists()) == (2, False)
    assert "it has no layer 'grund'; its tile layers: 'ground'" in capsys.readouterr().err
    assert main(command) == 0
    assert "--layer NAME" in capsys.readouterr().out
    assert main([*command, "--layer", "ground", "--terrain", "1=land"]) == 0
    assert tomllib.loads(out.read_text("utf-8"))["map"]["rows"] == "###\n###\n"


def test_named_terrains_name_tiles_and_give_the_guess(tmx, tmj):
    wang = """<wangsets><wangset name="Coast"><wangcolor name="Sea"/><wangcolor name="Beach"/>
        <wangtile tileid="0" wangid="0,1,0,1,0,1,0,2"/><wangtile tileid="1" wangid="0,2,0,2,0,2,0,1"/>
        </wangset></wangsets>"""
    old = """<terraintypes><terrain name="Sea"/><terrain name="Beach"/></terraintypes>
        <tile id="0" terrain="0,0,,1"/><tile id="1" terrain="1,1,1,0"/>"""
    names = [{"name": "Sea"}, {"name": "Beach"}]
    marks = [{"tileid": 0, "wangid": [0, 1, 0, 1, 0, 1, 0, 2]}, {"tileid": 1, "wangid": [2] * 8}]
    corners = [{"id": 0, "terrain": [-1, -1, -1, 0]}, {"id": 1, "terrain": [1] * 4}]
    maps = [read_tiled(tmx(f'<tileset firstgid="1">{each}</tileset>{layer([1, 2] * 3)}')) for each in (wang, old)]
    for tileset in ({"wangsets": [{"colors": names, "wangtiles": marks}]}, {"terrains": names, "tiles": corners}):
        maps.append(read_tiled(tmj({"data": [1, 2] * 3}, tilesets=[tileset | {"firstgid": 1}])))
    for tiled in maps:
        assert [(tile.name, tile.guess) for tile in tiled.tiles] == [("Sea", Terrain.DEEP), ("Beach", Terrain.SHORE)]


def test_a_save_is_replaced_only_with_force(tmx, tmp_path, capsys):
    Game.new("memphis", seed=1).save(save := tmp_path / "game.navalgame")
    command, before = ["import", str(tmx(layer([1] * 6))), "-o", str(save)], save.read_bytes()
    assert (main(command), save.read_bytes()) == (2, before)
    assert "it is a saved game" in capsys.readouterr().err
    assert main([*command, "--force"]) == 0


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (
            gzip.compress(f"<map>{layer(range(99))}</map>".encode(), mtime=1),
            "this is a compressed file, not a Tiled map; unpack it",
        ),
        (b'title = "Duel"\n', "this is a scenario, not a Tiled map"),
        (b'{"navalgame":"save"}', "this is a saved game, not a Tiled map"),
        (b"<template><object/></template>", "this is a Tiled template, not a map"),
        (b'{"type": "tileset"}', "this is a Tiled tileset, not a map"),
    ],
    ids=["gzip", "scenario", "save", "template", "tileset"],
)
def test_a_file_of_another_kind_is_called_what_it_is(tmp_path, content, message):
    (path := tmp_path / "map.tmx").write_bytes(content)
    with pytest.raises(BadFile, match=message):
        read_tiled(path)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_map_saved_again_in_another_encoding_keeps_its_names(tmx, encoding):
    path = tmx('<objectgroup><object name="Baie de la Pérouse à Nouméa" x="1" y="1"><point/></object></objectgroup>')
    path.write_text(path.read_text("utf-8"), encoding, newline="\r\n")
    assert places_named(path) == {"Baie de la Pérouse à Nouméa": "A1"}
