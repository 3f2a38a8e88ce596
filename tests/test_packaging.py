"""What the game needs on other people's machines, as far as it can be tried on any one."""

import ast
import os
import plistlib
import re
import runpy
import sys
import tomllib
from importlib import metadata
from pathlib import Path

import attrs
import pytest
from PySide6 import QtCore

import navalgame.__main__
from navalgame.files import places

ROOT = Path(__file__).parent.parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]


def script(name):
    return runpy.run_path(str(ROOT / "packaging" / f"{name}.py"))


def test_the_windowed_command_reports_a_bad_file_in_the_window(monkeypatch):
    given = []
    monkeypatch.setattr(navalgame.__main__, "main", given.append)
    monkeypatch.setattr(sys, "argv", ["navalgame-window", "duel.navalgame"])
    metadata.EntryPoint("", PROJECT["gui-scripts"]["navalgame-window"], "").load()()
    assert given == [["--desktop", "duel.navalgame"]]
    assert "navalgame" in PROJECT["scripts"]


def test_the_mac_bundle_has_a_version_and_an_identifier_and_owns_saves():
    settings = script("mac_bundle")["bundle_settings"]()
    info = plistlib.loads(plistlib.dumps(settings["info_plist"]))
    assert settings["version"] == info["CFBundleVersion"] == metadata.version("navalgame")
    assert settings["bundle_identifier"].count(".") >= 2
    (save,), (opened,) = info["UTExportedTypeDeclarations"], info["CFBundleDocumentTypes"]
    assert opened["LSItemContentTypes"] == [save["UTTypeIdentifier"]]
    assert save["UTTypeTagSpecification"] == {"public.filename-extension": ["navalgame"]}


@pytest.mark.parametrize("follows_xdg", [True, False])
def test_the_mac_data_folder_is_the_same_with_any_platformdirs(monkeypatch, tmp_path, follows_xdg):
    usual, moved = tmp_path / "Library/Application Support/navalgame", tmp_path / "xdg" / "navalgame"
    monkeypatch.delenv("NAVALGAME_HOME")
    monkeypatch.setenv("XDG_DATA_HOME", str(moved.parent))
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    monkeypatch.setattr(places.platformdirs, "user_data_dir", lambda *_, **__: str(moved if follows_xdg else usual))
    assert places.home("ships") == usual / "ships"
    moved.mkdir(parents=True)
    assert places.home("ships") == moved / "ships"


@pytest.mark.parametrize("original", [{}, {"LD_LIBRARY_PATH_ORIG": "/opt/mine"}])
def test_the_standalone_program_hands_on_the_players_own_library_path(monkeypatch, original):
    restore = script("launcher")["restore_environment"]
    monkeypatch.setattr(sys, "platform", "linux")
    monkeypatch.setattr(os, "environ", {"LD_LIBRARY_PATH": "/game/_internal", "QT_PLUGIN_PATH": "/game"} | original)
    restore()
    assert os.environ.get("LD_LIBRARY_PATH") == original.get("LD_LIBRARY_PATH_ORIG")
    assert "QT_PLUGIN_PATH" not in os.environ


def test_each_shipped_library_gets_its_licence_and_a_stranger_is_reported(tmp_path):
    (stranger := tmp_path / "libstranger.so").touch()
    shipped = [stranger, *(Path(module.__file__) for module in (attrs, QtCore, tomllib, places))]
    assert script("licences")["gather_licences"](shipped, tmp_path / "licences") == [stranger.resolve()]
    texts = {path.parent.name.lower() + "/" + path.name: path.read_text("utf-8") for path in tmp_path.glob("*/*/*")}
    assert "MIT" in texts[f"attrs-{attrs.__version__}/LICENSE"]
    assert "LESSER GENERAL PUBLIC" in texts[f"pyside6_essentials-{metadata.version('PySide6_Essentials')}/LGPL-3.0.txt"]
    assert any("python software foundation" in text.lower() for text in texts.values())
    assert "navalgame/LICENSE" in texts


def test_no_words_spell_a_key_that_a_mac_calls_by_another_name():
    """A string that is only a shortcut goes to Qt, which maps it."""
    spelt = []
    for path in (ROOT / "navalgame" / "ui").rglob("*.py"):
        nodes = list(ast.walk(ast.parse(path.read_bytes())))
        docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
        texts = (str(node.value) for node in nodes if isinstance(node, ast.Constant) and node not in docstrings)
        spelt += [text for text in texts if re.search(r"\b(Ctrl|Alt)\b", text) and " " in text]
    assert spelt == []
