"""Decodes a layer's tile numbers, in any of Tiled's encodings, without unpacking more than the limit."""

import binascii
import struct
import zlib
from array import array
from collections.abc import Sequence
from contextlib import suppress

import zstandard

from navalgame.files import limits
from navalgame.files.fields import shown

_DAMAGED = "its compressed data is damaged or cut short"


class Unpacker:
    """One serves a whole map, since all of its layers count toward the limit."""

    _room = limits.TILED_BYTES

    def numbers(self, data: object, encoding: str, compression: str) -> Sequence[int]:
        """The numbers keep their flag bits. Raises ValueError."""
        if encoding not in ("", "csv", "base64"):
            raise ValueError(f"its encoding is {shown(encoding)}; allowed: csv, base64")
        if isinstance(data, str) and encoding == "base64":
            return self._from_base64(data, compression)
        if isinstance(data, str):
            data = map(int, data.strip().removesuffix(",").split(",") if data.strip() else ())
        with suppress(ValueError, TypeError, OverflowError):
            if isinstance(data, list | map):
                return array("I", data)
        raise ValueError("its data is not a list of tile numbers")

    def _from_base64(self, text: str, compression: str) -> Sequence[int]:
        try:
            packed = binascii.a2b_base64("".join(text.split()), strict_mode=True)
        except ValueError:
            raise ValueError("its data is not valid base64") from None
        try:
            raw = self._decompressed(packed, compression) if packed and compression else packed
        except (zlib.error, zstandard.ZstdError):
            raise ValueError(_DAMAGED) from None
        self._room -= len(raw)
        if self._room < 0:
            raise ValueError(f"once unpacked, the map is past the limit of {limits.TILED_BYTES // limits.MEGABYTE} MB")
        if len(raw) % 4:
            raise ValueError("its data stops in the middle of a tile")
        return struct.unpack(f"<{len(raw) // 4}I", raw)

    def _decompressed(self, packed: bytes, compression: str) -> bytes:
        if compression == "zstd":  # if it is cut short it gives too few tiles, which the caller notices
            return zstandard.ZstdDecompressor().stream_reader(packed, read_across_frames=True).read(self._room + 1)
        if compression not in ("zlib", "gzip"):
            raise ValueError(f"its compression is {shown(compression)}; allowed: zlib, gzip, zstd")
        stream = zlib.decompressobj(zlib.MAX_WBITS | 32)  # either header
        raw = stream.decompress(packed, self._room + 1)
        if len(raw) <= self._room and not stream.eof:
            raise ValueError(_DAMAGED)
        return raw
