"""Decodes a layer's tile numbers, in any of Tiled's encodings, without unpacking more than the limit."""

import binascii
import sys
import zlib
from array import array
from collections.abc import Sequence
from importlib import import_module

from navalgame.files import limits
from navalgame.files.fields import shown

_TOO_LARGE = f"once unpacked, the map is past the limit of {limits.TILED_BYTES // limits.MEGABYTE} MB for a Tiled map"
_DAMAGED = "its compressed data is damaged or cut short"
_ZSTD_MAGIC = b"\x28\xb5\x2f\xfd"
_ZSTD_BLOCK = 128 * 1024


class Unpacker:
    """For one map: all of its layers count toward the limit."""

    def __init__(self) -> None:
        self._room = limits.TILED_BYTES

    def numbers(self, data: object, encoding: str, compression: str) -> Sequence[int]:
        """With their flag bits. Raises ValueError."""
        if encoding not in ("", "csv", "base64"):
            raise ValueError(f"its encoding is {shown(encoding)}; allowed: csv, base64")
        if isinstance(data, str) and encoding == "base64":
            return self._from_base64(data, compression)
        try:
            if isinstance(data, str):
                data = data.strip().removesuffix(",")
                return array("I", map(int, data.split(",") if data else ()))
            if isinstance(data, list):
                return array("I", data)
        except (ValueError, TypeError, OverflowError):
            pass
        raise ValueError("its data is not a list of tile numbers")

    def _from_base64(self, text: str, compression: str) -> Sequence[int]:
        try:
            packed = binascii.a2b_base64("".join(text.split()), strict_mode=True)
        except ValueError:
            raise ValueError("its data is not valid base64") from None
        raw = self._decompressed(packed, compression) if packed else b""
        self._room -= len(raw)
        if self._room < 0:
            raise ValueError(_TOO_LARGE)
        if len(raw) % 4:
            raise ValueError("its data stops in the middle of a tile")
        numbers = array("I", raw)
        if sys.byteorder == "big":
            numbers.byteswap()
        return numbers

    def _decompressed(self, packed: bytes, compression: str) -> bytes:
        if compression in ("zlib", "gzip"):
            stream = zlib.decompressobj(zlib.MAX_WBITS | 32)  # either header
            try:
                raw = stream.decompress(packed, self._room + 1)
            except zlib.error:
                raise ValueError(_DAMAGED) from None
            if len(raw) <= self._room and not stream.eof:
                raise ValueError(_DAMAGED)
            return raw
        if compression == "zstd":
            return self._from_zstd(packed)
        if compression:
            raise ValueError(f"its compression is {shown(compression)}; allowed: zlib, gzip, zstd")
        return packed

    def _from_zstd(self, packed: bytes) -> bytes:
        """The zstd package takes no limit, so the frame's headers are asked first how much it can hold."""
        if not packed.startswith(_ZSTD_MAGIC) or len(packed) < 9:
            raise ValueError(_DAMAGED)
        single_segment = packed[4] >> 5 & 1
        size_at = 5 + (not single_segment) + (0, 1, 2, 4)[packed[4] & 3]
        end = size_at + (single_segment, 2, 4, 8)[packed[4] >> 6]
        declared, most, last = int.from_bytes(packed[size_at:end], "little"), 0, 0
        while not last and end < len(packed):
            header = int.from_bytes(packed[end : end + 3], "little")
            last, kind, size = header & 1, header >> 1 & 3, header >> 3
            most += size if kind < 2 else _ZSTD_BLOCK  # raw, one byte repeated, or compressed
            end += 3 + (1 if kind == 1 else size)
        if (declared or most - _ZSTD_BLOCK) > self._room:
            raise ValueError(_TOO_LARGE)
        if not last or len(packed) != end + 4 * (packed[4] >> 2 & 1):  # one whole frame, and any checksum
            raise ValueError(_DAMAGED)
        zstd = import_module("zstd")
        try:
            return bytes(zstd.decompress(packed))
        except zstd.Error:
            raise ValueError(_DAMAGED) from None
