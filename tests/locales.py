"""For tests that start the program in a locale that is not UTF-8."""

import sys

import pytest

needs_ascii_install = pytest.mark.skipif(
    not (__file__ + sys.prefix).isascii(), reason="in an ASCII locale, Python and PySide cannot load from this folder"
)
