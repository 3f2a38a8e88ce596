"""Reads text files as people save them, and writes files so that a failure leaves the earlier one whole."""

import codecs
import errno
import os
import re
import secrets
import shutil
import tomllib
from contextlib import suppress
from pathlib import Path
from typing import Any

from navalgame.files.limits import MEGABYTE
from navalgame.files.problems import BadFile, Problem

Document = dict[str, Any]  # a TOML file as plain values
PathLike = str | os.PathLike[str]

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
_STRINGS = r"'{3}[\s\S]*?(?:'{3,5}|\Z)", r'"{3}(?:\\[\s\S]|[\s\S])*?(?:"{3,5}|\Z)', r"'[^'\n]*'?", r'"(?:\\.|[^"\n])*"?'
_SLIPS = re.compile(rf"(?P<kept>{'|'.join(_STRINGS)}|#.*)|=[ \t\xa0]*(?i:true|false)\b|\xa0")
_DEEP_KEY = re.compile(r"""(?m)^[ \t\[]*+(?:(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+){300}""")


def decode(data: bytes, source: object) -> str:
    """UTF-8, UTF-16 or Windows-1252, with any byte-order mark and line ending."""
    encodings = [encoding for mark, encoding in _MARKS if data.startswith(mark)][:1]
    if not encodings and 0 in data[:2]:
        encodings = ["utf-16-be" if data[0] == 0 else "utf-16-le"]
    for encoding in encodings or ("utf-8", "cp1252"):
        with suppress(UnicodeDecodeError):
            return data.decode(encoding).lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    raise BadFile(source, "this is not text in UTF-8, UTF-16 or Windows-1252")


def read_bytes(path: PathLike, most: int) -> bytes:
    """Up to `most` bytes from the start of the file."""
    try:
        with Path(path).open("rb") as file:
            return file.read(most)
    except OSError as error:
        raise BadFile(path, f"cannot read it: {error.strerror or error}") from None
    except ValueError:
        raise BadFile(path, "this is not a possible file name") from None


def too_large(source: object, limit: int, kind: str) -> BadFile:
    return BadFile(source, f"it is past the limit of {limit // MEGABYTE} MB for {kind}")


def read_text(path: PathLike, limit: int, kind: str) -> str:
    """`kind`, such as "a scenario", is named if the file has more than `limit` bytes."""
    data = read_bytes(path, limit + 1)
    if len(data) > limit:
        raise too_large(path, limit, kind)
    return decode(data, path)


def mended_toml(text: str) -> str:
    """With two slips put right, outside strings and comments: `True` or `FALSE` as a value, and no-break spaces."""
    return _SLIPS.sub(lambda found: found["kept"] or found[0].lower().replace("\xa0", " "), text)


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
    """A pipe or a device, which must be written to and not replaced."""
    return Path(path).exists() and not Path(path).is_file()


def _replace(target: Path, data: bytes) -> None:
    draft = target.parent / f".navalgame-{secrets.token_hex(6)}.tmp"
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        with suppress(OSError):
            draft.unlink()
