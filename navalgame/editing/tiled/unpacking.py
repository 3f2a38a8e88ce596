"""Decodes a layer's tile numbers, in any of Tiled's encodings, without unpacking more than the limit."""

import binascii
import sys
import zlib
from array import array
from collections.abc import Sequence

from navalgame.files import limits
from navalgame.files.fields import shown

_TOO_LARGE = f"once unpacked, the map is past the limit of {limits.TILED_BYTES // limits.MEGABYTE} MB for a Tiled map"
_DAMAGED = "its compressed data is damaged or cut short"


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
        """Data that is cut short gives too few tiles, which the caller notices."""
        import zstandard

        try:
            return zstandard.ZstdDecompressor().stream_reader(packed, read_across_frames=True).read(self._room + 1)
        except zstandard.ZstdError:
            raise ValueError(_DAMAGED) from None
