"""Reads text files as people save them, and writes files so that a failure leaves the earlier one whole."""

import errno
import os
import re
import secrets
import shutil
import sys
import time
import tomllib
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

from navalgame.files import limits, places
from navalgame.files.kinds import ENDINGS, FileKind, kind_of_content
from navalgame.files.problems import BadFile, Problem

Document = dict[str, Any]  # a TOML file as plain values
PathLike = str | os.PathLike[str]

_ENCODINGS = "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be", "cp1252"
_TELLING_BYTES = 256 * 1024  # from the start of a file, to tell its kind
_GZIP = b"\x1f\x8b\x08"
_DRAFT_SECONDS = 10
_STRINGS = r"'{3}[\s\S]*?(?:'{3,5}|\Z)", r'"{3}(?:\\[\s\S]|[\s\S])*?(?:"{3,5}|\Z)', r"'[^'\n]*'?", r'"(?:\\.|[^"\n])*"?'
_MISTYPED = r"=[ \t\xa0]*(?i:true|false)\b|\xa0|[\u2212\u2013](?=[0-9])"
_PLAIN_SIGNS = str.maketrans("\xa0\u2212\u2013", " --")
_SLIPS = re.compile(rf"(?P<kept>{'|'.join(_STRINGS)}|#.*)|(?P<fence>(?m:^```\w*))|{_MISTYPED}")
_DEEP_KEY = re.compile(r"""(?m)^[ \t\[]*+(?:(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+){300}""")


def _decoded(data: bytes, source: PathLike) -> tuple[str | None, FileKind]:
    """Gives the text, or None if the bytes are not text, and the kind of file that they make."""
    encoding: str | None = "utf-8"
    media_type = None
    if data.startswith(_GZIP):  # whose header, when the file is small, chardet takes for UTF-16
        return None, FileKind.COMPRESSED
    if not _is_ours(Path(source)):
        import chardet  # which is slow to start, and so is kept from the files that a launch reads

        found = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) or 1)
        encoding, media_type = found["encoding"], found["mime_type"]
    text = None
    with suppress(UnicodeDecodeError):
        text = encoding and _with_plain_lines(data.decode(encoding))
    start = _with_plain_lines(data[:_TELLING_BYTES].decode(encoding or "ascii", "replace"))
    return text, kind_of_content(start, media_type or "")


def _is_ours(path: Path) -> bool:
    """Says whether the game itself wrote the file, as UTF-8: it is bundled, or an autosave."""
    folders = places.bundled("scenarios"), places.bundled("resources"), places.home("autosaves")
    return any(map(path.is_relative_to, folders))


def _with_plain_lines(text: str) -> str:
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def kind_of(path: PathLike) -> FileKind:
    """Says what the file holds, by its content or, where that tells nothing, by one of the game's own endings."""
    kind = FileKind.UNKNOWN
    with suppress(BadFile):
        if os.path.isfile(path):  # noqa: PTH113 (it never raises; a pipe is left unread)
            kind = _decoded(read_bytes(path, _TELLING_BYTES), path)[1]
    return ENDINGS.get(Path(path).suffix.lower(), kind) if kind is FileKind.UNKNOWN else kind


def decode(data: bytes, source: PathLike, wanted: str, limit: int = limits.SAVE_BYTES) -> str:
    """Gives a file's text, whatever its encoding and line endings.

    Raises BadFile if the file is not of the `FileKind` that is wanted, or has more than `limit` bytes.
    """
    text, kind = _decoded(data if len(data) <= limit else data[:_TELLING_BYTES], source)
    if kind.known and kind != wanted:
        raise BadFile(source, kind.instead_of(wanted))
    if len(data) > limit:
        raise BadFile(source, f"it is past the limit of {limit // limits.MEGABYTE} MB for {wanted}")
    if text is None:
        raise BadFile(source, "this is not text in UTF-8, UTF-16 or Windows-1252")
    return text


def read_bytes(path: PathLike, most: int) -> bytes:
    """Gives up to `most` bytes from the start of the file."""
    try:
        with Path(path).open("rb") as file:
            return file.read(most)
    except OSError as error:
        raise BadFile(path, f"cannot read it: {error.strerror or error}") from None
    except ValueError:
        raise BadFile(path, "this is not a possible file name") from None


def read_text(path: PathLike, limit: int, wanted: str) -> str:
    """Gives the text of a file, as `decode` does."""
    return decode(read_bytes(path, limit + 1), path, wanted, limit)


def mended_toml(text: str) -> str:
    """Puts right `True` or `FALSE`, no-break spaces, typeset minus signs and a forum's ``` lines, outside strings."""
    return _SLIPS.sub(
        lambda slip: slip["kept"] or ("" if slip["fence"] else slip[0].lower().translate(_PLAIN_SIGNS)), text
    )


def parse_toml(text: str, source: object) -> Document:
    if deep := _DEEP_KEY.search(text):  # which tomllib would take minutes over
        raise BadFile(source, [Problem(f"line {text.count(chr(10), 0, deep.start()) + 1}", "a key has too many parts")])
    try:
        return tomllib.loads(mended_toml(text))
    except RecursionError:
        raise BadFile(source, "its brackets are nested too deeply") from None
    except ValueError as error:
        raise BadFile(source, [_syntax_problem(str(error), text)]) from None


def _syntax_problem(message: str, text: str) -> Problem:
    lines = text.split("\n")
    cause, _, where = message.partition(" (at ")
    found = re.match(r"line (\d+)", where)
    number = int(found[1]) if found else len(lines)
    line = lines[number - 1].strip()
    if re.search("[“”‘’]", line):
        cause += "; TOML needs straight quotes, not curly ones"
    elif re.search(r"=\s*[0-9]+\s*/\s*[0-9]", line):
        cause += '; a fraction needs quotes, as in "1/3"'
    elif line.count("{") > line.count("}") or re.search(r",\s*}", line):
        cause += "; a table in braces stays on one line, and has no comma at its end"
    elif re.fullmatch(r"\[ *(modifiers|ships|sides) *\].*", line, re.I):
        cause += "; a heading that is repeated needs double brackets, [[ and ]]"
    elif cause == "Invalid value":
        cause += "; text needs quotes"
    shown = f" in {line[:60]!r}" if line else ""
    return Problem(f"line {number}", f"not valid TOML{shown}: {cause}")


def check_writable(path: PathLike) -> None:
    """Raises OSError if it is already plain that `write_safely` would fail."""
    name, target = os.fspath(path), Path(os.path.realpath(path))
    if not name:
        raise OSError(errno.ENOENT, "the file's name is empty")
    if target.is_dir() or name.endswith(("/", os.sep)):
        raise OSError(errno.EISDIR, "it is a folder", name)
    if _is_stream(path):
        return
    if not target.parent.is_dir():
        raise OSError(errno.ENOENT, f"there is no folder {Path(name).parent}", name)
    if not os.access(target.parent, os.W_OK):
        raise OSError(errno.EACCES, "its folder is read-only", name)
    if target.exists() and not target.stat().st_mode & 0o222:
        raise OSError(errno.EACCES, "it is read-only", name)


def write_safely(path: PathLike, content: bytes | str) -> None:
    """Writes a temporary file, flushes it and renames it. Text is written as UTF-8. An OSError names `path`."""
    data = content.encode("utf-8", "replace") if isinstance(content, str) else content
    try:
        check_writable(path)
        if _is_stream(path):
            Path(path).write_bytes(data)
        else:
            _replace(Path(os.path.realpath(path)), data)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None


def _is_stream(path: PathLike) -> bool:
    """Says whether it is a pipe or a device, which must be written to and not replaced."""
    return Path(path).exists() and not Path(path).is_file()


def _replace(target: Path, data: bytes) -> None:
    _clear_drafts(target.parent)
    draft = target.parent / f".navalgame-{secrets.token_hex(6)}.tmp"
    try:
        with draft.open("xb") as file:
            with suppress(OSError):  # which some network drives raise
                _lock(file)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
            with suppress(OSError):
                shutil.copymode(target, draft)
            if sys.platform == "win32":  # which renames no open file
                file.close()
            draft.replace(target)
    finally:
        with suppress(OSError):
            draft.unlink()


def _clear_drafts(folder: Path) -> None:
    """Deletes the temporary files of writers that were killed. A live writer holds a lock on its own."""
    for draft in folder.glob(f".navalgame-{'[0-9a-f]' * 12}.tmp"):
        with suppress(OSError):
            # A live draft is unlocked for an instant: while it is still empty or, on Windows, before it is renamed.
            facts = draft.stat()
            if (facts.st_size and sys.platform != "win32") or abs(time.time() - facts.st_mtime) > _DRAFT_SECONDS:
                with draft.open("r+b") as file:
                    _lock(file)
                draft.unlink()


def _lock(file: IO[bytes]) -> None:
    """Raises OSError if another has the lock. Windows needs none, since it deletes no file that is open."""
    if sys.platform != "win32":
        import fcntl

        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
