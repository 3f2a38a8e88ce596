"""Sets sections of the rulebook as a text document, with its cross-references as links."""

import re
from collections.abc import Collection, Mapping

from PySide6.QtGui import QColor, QFont, QTextBlock, QTextCharFormat, QTextCursor, QTextDocument, QTextTable

from navalgame.drawing.lettering import sans, serif
from navalgame.drawing.theme import Theme
from navalgame.ui.preferences import Preferences
from navalgame.words.rulebook import IN_FORCE, PREFACE, REFERENCE, Section

MARKS = {
    "[S]": "Stated in one of the designer's drafts",
    "[R]": "This project's ruling",
    "[H]": "Changed by a house rule",
}
_HEADING_SIZES = {1: 22, 2: 19, 3: 16}


def typeset(
    document: QTextDocument, book: Mapping[str, Section], numbers: Collection[str], preferences: Preferences
) -> dict[str, int]:
    """Returns where each section starts. A chapter that lends a section lends its heading too."""
    chapters = {book[number].chapter for number in numbers}
    shown = [section for number, section in book.items() if number in numbers or number in chapters]
    parts = []
    for section in shown:
        level = 1 if section.number in (PREFACE, IN_FORCE) else 2 + section.number.count(".")
        parts.append(f"{'#' * level} {section.heading}{section.mark}")
        if section.number in numbers:
            parts.append(REFERENCE.sub(r"[\g<0>](#\g<0>)", section.text))
    document.setDefaultFont(sans(preferences.scaled(14)))
    document.setDocumentMargin(14)
    document.setIndentWidth(preferences.scaled(18))
    document.setMarkdown("\n\n".join(parts))
    editing = QTextCursor(document)
    editing.beginEditBlock()
    headings = []
    block = document.begin()
    while block.isValid():
        if block.blockFormat().headingLevel():
            headings.append(block.position())
        _dress_block(block, preferences)
        block = block.next()
    for frame in document.rootFrame().childFrames():
        if isinstance(frame, QTextTable):
            _dress_table(frame, preferences.theme)
    editing.endEditBlock()
    return dict(zip((section.number for section in shown), headings, strict=True))


def _dress_block(block: QTextBlock, preferences: Preferences) -> None:
    theme, cursor, layout = preferences.theme, QTextCursor(block), block.blockFormat()
    level, in_table = layout.headingLevel(), cursor.currentTable() is not None
    if not in_table:
        layout.setTopMargin({0: 0, 1: 0, 2: 26, 3: 16}[level])
        layout.setBottomMargin(4 if level or block.textList() else 8)
        layout.setLineHeight(112, layout.LineHeightTypes.ProportionalHeight.value)
        cursor.setBlockFormat(layout)
    for run in block.textFormats():
        look = QTextCharFormat(run.format)
        look.clearProperty(QTextCharFormat.Property.FontSizeAdjustment)
        look.clearProperty(QTextCharFormat.Property.FontPointSize)
        size = _HEADING_SIZES.get(level, 13 if in_table else 14) - int(look.fontFixedPitch())
        look.setProperty(QTextCharFormat.Property.FontPixelSize, preferences.scaled(size))
        if level:
            look.setFontFamilies([serif(size).family()])
        if look.isAnchor():
            look.setForeground(QColor(theme.link))
            look.setFontUnderline(True)
        _span(block, run.start, run.length).setCharFormat(look)
    for mark in re.finditer(r"\[[SRH]\]", block.text()):
        look = QTextCharFormat()
        look.setFontFamilies([sans(11).family()])
        look.setProperty(QTextCharFormat.Property.FontPixelSize, preferences.scaled(11))
        look.setFontWeight(QFont.Weight.Bold)
        look.setForeground(QColor({"[S]": theme.good, "[R]": theme.warning, "[H]": theme.danger}[mark[0]]))
        look.setToolTip(MARKS[mark[0]])
        _span(block, mark.start(), len(mark[0])).mergeCharFormat(look)


def _span(block: QTextBlock, start: int, length: int) -> QTextCursor:
    cursor = QTextCursor(block)
    cursor.setPosition(block.position() + start)
    cursor.setPosition(block.position() + start + length, QTextCursor.MoveMode.KeepAnchor)
    return cursor


def _dress_table(table: QTextTable, theme: Theme) -> None:
    look = table.format()
    look.setBorder(1)
    look.setBorderBrush(QColor(theme.line))
    look.setBorderStyle(look.BorderStyle.BorderStyle_Solid)
    look.setBorderCollapse(True)
    look.setCellPadding(4)
    look.setTopMargin(4)
    look.setBottomMargin(10)
    table.setFormat(look)
    for column in range(table.columns()):
        cell = table.cellAt(0, column)
        heading = cell.format()
        heading.setBackground(QColor(theme.sunken))
        cell.setFormat(heading)
