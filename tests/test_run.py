"""run.py's set-up, with the commands that it would run recorded instead."""

import io
import os
import site
import sys

import pytest

import run

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="system packages are checked only on Linux")


@pytest.fixture
def commands(monkeypatch, tmp_path):
    commands = []

    def succeeds(*command):
        commands.append(" ".join(map(str, command)))
        if "venv" in command:
            run.PYTHON.parent.mkdir(parents=True)
            run.PYTHON.touch()
        return True

    (tmp_path / "pyproject.toml").write_text("one")
    for name, value in {"ROOT": tmp_path, "VENV": tmp_path / "v", "PYTHON": tmp_path / "v/bin/python"}.items():
        monkeypatch.setattr(run, name, value)
    monkeypatch.setattr(run, "succeeds", succeeds)
    monkeypatch.setattr(run, "QT_LIBRARIES", {"libabsent.so.1": "libabsent1"})
    monkeypatch.setattr(run, "X11_LIBRARIES", {})
    monkeypatch.setattr(run, "FONT_FOLDERS", [str(tmp_path)])
    monkeypatch.setattr(run.shutil, "which", lambda name: name)
    monkeypatch.setenv("DEBIAN_FRONTEND", "")
    return commands


def test_the_venv_is_reused_until_the_requirements_change(commands, tmp_path):
    def installs(testing):
        commands.clear()
        assert run.prepare_venv(testing)
        return any("pip install" in command for command in commands)

    assert [installs(testing) for testing in (False, False, True, True, False)] == [True, False, True, False, False]
    (tmp_path / "pyproject.toml").write_text("two")
    assert installs(False)


@pytest.mark.parametrize("libraries", ["Lib/site-packages", "lib/python3.11/site-packages"])
def test_the_link_to_a_checkout_is_ascii_whatever_its_path(commands, tmp_path, monkeypatch, libraries):
    root = tmp_path / "Škoda"
    link = root / ".venv" / libraries / "_editable_impl_navalgame.pth"
    link.parent.mkdir(parents=True)
    link.write_text(str(root), "utf-8")
    (root / "pyproject.toml").touch()
    for name, value in {"ROOT": root, "VENV": root / ".venv", "succeeds": lambda *_: True}.items():
        monkeypatch.setattr(run, name, value)
    assert run.prepare_venv(testing=False)
    monkeypatch.setattr(sys, "path", [])
    site.addsitedir(str(link.parent))
    assert link.read_bytes().isascii()
    assert str(root) in sys.path


def test_piped_messages_are_utf8_whatever_the_code_page(monkeypatch):
    monkeypatch.setattr(sys, "stderr", io.TextIOWrapper(piped := io.BytesIO(), encoding="cp1252"))
    monkeypatch.setattr(run, "prepare_venv", lambda testing: run.say("Making Škoda флот"))
    assert run.main(["referee"]) == 2
    assert "Škoda флот".encode() in piped.getvalue()


@on_linux
def test_root_gets_the_missing_libraries_and_fonts_installed(commands, monkeypatch):
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    assert run.prepare_system()
    assert commands[-1].endswith("libabsent1 fonts-dejavu-core fonts-lato")


@on_linux
def test_anyone_else_is_given_the_command(commands, monkeypatch, capsys):
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    assert not run.prepare_system()
    assert commands == []
    assert "sudo apt-get install libabsent1 fonts-dejavu-core fonts-lato" in capsys.readouterr().err
