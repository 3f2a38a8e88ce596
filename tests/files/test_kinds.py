import gzip
import io
import zipfile

import pytest

from navalgame import Game
from navalgame.files.catalogue import load_catalogue
from navalgame.files.kinds import FileKind
from navalgame.files.scenarios import bundled_paths, load_scenario
from navalgame.files.text import kind_of, read_text
from tests.battles import DATA, SAMPLES

SAVE = (DATA / "released" / "1" / "ironclad-3x3.navalgame").read_bytes()
SCENARIO = (SAMPLES / "duel-3x3.toml").read_bytes()
TILED = b'<?xml version="1.0" encoding="UTF-8"?>\n<map orientation="hexagonal" width="2" height="2"></map>\n'


def zipped(name):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        archive.writestr(zipfile.ZipInfo(name), "<a/>")
    return buffer.getvalue()


CONTENTS = {
    "save": (SAVE, FileKind.SAVE),
    "save in UTF-16": (SAVE.decode().encode("utf-16"), FileKind.SAVE),
    "save cut off": (SAVE[:40], FileKind.SAVE),
    "save with a ruined start": (bytes(range(256)) * 2 + SAVE[512:], FileKind.SAVE),
    "scenario": (SCENARIO, FileKind.SCENARIO),
    "scenario with a slip": (SCENARIO.replace(b'"', b"", 1), FileKind.SCENARIO),
    "scenario that gives orders": (b"briefing = '''\nfire at will\n'''", FileKind.SCENARIO),
    "ships": (b"[[ships]]\nnotes = '''\nsides. Iron'''\n[ships.real]\nsides = 4\n", FileKind.SHIPS),
    "tmx": (TILED, FileKind.TILED),
    "tmj": (b'{"height": 2,\n "tiledversion": "1.10"}', FileKind.TILED),
    "orders": (b"# turn 1\nMOVE red1 F\n", FileKind.ORDERS),
    "settings": (b"[General]\nformat=1\n", FileKind.SETTINGS),
    "png": (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(200)), FileKind.PICTURE),
    "svg": (b'<?xml version="1.0"?>\n<svg width="1"></svg>', FileKind.PICTURE),
    "pdf": (b"%PDF-1.4\n1 0 obj\n", FileKind.PDF),
    "html": (b"<!DOCTYPE html>\n<html lang='en'></html>", FileKind.REPORT),
    "csv": (b'\xef\xbb\xbf"game","winner"\r\n1,"red"\r\n', FileKind.CSV),
    "xlsx": (zipped("xl/workbook.xml"), FileKind.SPREADSHEET),
    "zip": (zipped("map.tmx"), FileKind.COMPRESSED),
    "gzip": (gzip.compress(TILED, mtime=0), FileKind.COMPRESSED),
    "empty": (b" \r\n", FileKind.EMPTY),
    "notes": (b"Buy milk, and eggs.\n", FileKind.UNKNOWN),
}


@pytest.mark.parametrize(("content", "kind"), CONTENTS.values(), ids=CONTENTS)
def test_a_file_is_known_by_its_content_and_named_where_another_is_wanted(content, kind, tmp_path):
    (path := tmp_path / "file").write_bytes(content)
    assert kind_of(path) is kind
    for opener, wanted in ((Game.new, FileKind.SCENARIO), (Game.load, FileKind.SAVE)):
        if kind.known and kind is not wanted:
            with pytest.raises(ValueError, match=f"file: this is {kind}, not {wanted}; ."):
                opener(path)


def test_a_large_file_of_another_kind_is_named_rather_than_measured(tmp_path):
    (path := tmp_path / "long").write_bytes(SAVE * (3_000_000 // len(SAVE)))
    with pytest.raises(ValueError, match="this is a saved game"):
        Game.new(path)


@pytest.mark.parametrize("content", ["", "\ufeff\n", "# nothing yet\n"])
def test_an_empty_scenario_says_so(content, tmp_path):
    (path := tmp_path / "new.toml").write_text(content, encoding="utf-8")
    with pytest.raises(ValueError, match=r"^[^\n]*new.toml: it is empty$"):
        Game.new(path)


@pytest.mark.parametrize("text", ["done\n", "move é", "# café\ndone", "move Ægir F # “Huáscar” – €5\n" * 40])
@pytest.mark.parametrize(
    ("encoding", "mark"),
    [(name, "\ufeff") for name in ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")]
    + [(name, "") for name in ("utf-8", "utf-16-le", "utf-16-be", "cp1252")],
)
def test_text_opens_in_every_encoding(text, encoding, mark, tmp_path):
    (path := tmp_path / "orders.txt").write_bytes((mark + text.replace("\n", "\r\n")).encode(encoding))
    assert read_text(path, 10_000, FileKind.ORDERS) == text


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_one_accented_letter_at_the_end_of_a_long_file_is_read(encoding, tmp_path):
    text = "done\n" * 100_000 + "move Huáscar\n"
    (path := tmp_path / "orders.txt").write_bytes(text.encode(encoding))
    assert read_text(path, 10**6, FileKind.ORDERS) == text


def test_the_games_own_files_need_no_detection(monkeypatch, home):
    monkeypatch.setattr("chardet.detect", None)
    assert load_scenario(bundled_paths()["memphis"]).ships
    assert load_catalogue().designs
    (home / "autosaves").mkdir()
    (home / "autosaves" / "a.navalgame").write_bytes(SAVE)
    assert Game.open(home / "autosaves" / "a.navalgame").begun
