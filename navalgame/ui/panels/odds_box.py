"""The odds of a shot, an attack or a ram, shown before it is ordered."""

from collections import Counter
from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from navalgame.core.machine import State
from navalgame.core.orders import Attack, Order
from navalgame.core.position import ShipState
from navalgame.core.scenario import Ship
from navalgame.core.strikes import Strike, Volley
from navalgame.drawing.lettering import RIGHT, draw_text, sans
from navalgame.drawing.theme import SideStyle, side_style, tint
from navalgame.grid.arcs import MOUNT_NAMES
from navalgame.mechanics.odds import Odds, ShipOdds, order_odds
from navalgame.ui.panels.choices import strike_heading, strike_of
from navalgame.ui.panels.floating import HEADING, PADDING, FloatingBox
from navalgame.ui.panels.panel import announce
from navalgame.ui.panels.sheet import Sheet
from navalgame.ui.preferences import Preferences
from navalgame.words.counting import capitalised, counted
from navalgame.words.dice import needs_words, odds_words, percent, volley_words

_WIDTH, _FIGURES = 330, 128
_MOST_LINES = 6


class OddsBox(FloatingBox):
    """The mouse goes through it to the board."""

    def __init__(self, preferences: Preferences, parent: QWidget | None = None) -> None:
        super().__init__(preferences, "Odds", parent)
        self.description = ""
        self._shown: tuple[State, Order, Strike, Odds] | None = None
        self._sheet: Sheet | None = None
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)

    def show_order(self, state: State, order: Order) -> None:
        """A legal shot, attack, or move that ends in a ram."""
        if self.isHidden() or not self._shown or self._shown[0] is not state or self._shown[1] != order:
            strike = strike_of(state, order)
            self._shown = state, order, strike, order_odds(state, order)
            self.open(strike_heading(state, strike) + f", range {strike.range}" * (strike.weapon == "guns"))
            self.setAccessibleDescription(self.description)
            announce(self, self.description)

    def side_style(self) -> SideStyle | None:
        assert self._shown is not None
        state, _, strike, _ = self._shown
        return side_style(state.scenario, state.position.ships[strike.attacker].side, self.preferences.theme)

    def lay_out(self) -> tuple[float, float]:
        assert self._shown is not None
        state, order, strike, odds = self._shown
        theme, ships = self.preferences.theme, state.position.ships
        sheet = self._sheet = Sheet(theme, PADDING + 2, HEADING + 6, _WIDTH - 2 * PADDING - 4)
        said = [self.heading]
        for text, colour in self._dice_words(state, strike):
            sheet.paragraph(text, sans(12), colour)
            said.append(text)
            sheet.y += 1
        for key, each in odds.items():
            said.append(self._lay_odds(sheet, state, ships[key], each, recoil=key == strike.attacker))
        if isinstance(order, Attack):
            said.append("The odds are for an attack that is ignored.")
            sheet.paragraph(said[-1], sans(12, italic=True), theme.muted)
        self.description = " ".join(text if text.endswith(".") else f"{text}." for text in said)
        return _WIDTH, sheet.y + 6

    def _dice_words(self, state: State, strike: Strike) -> list[tuple[str, str]]:
        theme, ships, first = self.preferences.theme, state.position.ships, strike.volleys[0]
        target = ships[strike.target].ship.label
        if len(strike.volleys) == 1:
            hit, save = volley_words(state.position, state.rules.ratings, strike, first)
            hits, saves = [f"{hit}."], [f"{target}: {save}."]
        else:
            rows = Counter(_battery_words(ships[strike.attacker].ship, volley) for volley in strike.volleys)
            hits = [f"{times} × {row}" if times > 1 else row for row, times in rows.items()]
            if len(hits) > _MOST_LINES:
                hits[_MOST_LINES - 1 :] = [f"And {len(hits) - _MOST_LINES + 1} more kinds of battery."]
            armour = max(volley.save.dice for volley in strike.volleys)
            saves = [f"{target} rolls a die for each hit, up to {armour} a battery."] * bool(armour)
        notes = ["Damage to the rammed ship is doubled."] * (first.multiplier > 1)
        if first.critical_over is not None:
            notes.append(f"More than {first.critical_over} hits left is a critical hit.")
        return [*((text, theme.ink) for text in hits), *((text, theme.muted) for text in (*saves, *notes))]

    def _lay_odds(self, sheet: Sheet, state: State, ship: ShipState, odds: ShipOdds, recoil: bool) -> str:
        theme = sheet.theme
        rule = QRectF(sheet.left, sheet.y + 4, sheet.width, 1)
        sheet.add(lambda painter: painter.fillRect(rule, tint(theme.line)))
        sheet.y += 9
        title = f"{'Passed back' if recoil else 'Damage'} to {ship.ship.label}, "
        title += f"with {ship.points_left} of {ship.ship.hull} left" if ship.points_left else "doomed already"
        sheet.paragraph(title, sans(13, bold=True), side_style(state.scenario, ship.side, theme).text)
        average, *chances = odds_words(state, ship, odds)
        figures = [f"any damage {percent(1 - odds.damage.get(0, 0))}", average.replace(" damage", ""), *chances]
        top, height = sheet.y + 2, max(48 if recoil else 66, 16 * len(figures))
        sheet.chart(QRectF(sheet.left, top, sheet.width - _FIGURES - 10, height), state, ship, odds.damage)
        for number, text in enumerate(figures):
            name, _, value = text.rpartition(" ")
            row = QRectF(sheet.left + sheet.width - _FIGURES, top + 16 * number, _FIGURES, 16)
            colour = theme.danger if name == "sunk" else theme.warning if number > 1 else theme.ink
            sheet.add(partial(draw_text, rect=row, text=capitalised(name), font=sans(12), colour=colour))
            sheet.add(partial(draw_text, rect=row, text=value, font=sans(13, True), colour=colour, align=RIGHT))
        sheet.y = top + height + 2
        return f"{title}: {', '.join(figures)}"

    def paint_body(self, painter: QPainter) -> None:
        assert self._sheet is not None
        self._sheet.paint(painter)


def _battery_words(ship: Ship, volley: Volley) -> str:
    mount = capitalised(MOUNT_NAMES[ship.guns[volley.guns[0]].mount])
    saved = f"saved on {needs_words(volley.save.scores)}" if volley.save.dice else "no save"
    return f"{mount}: {counted(volley.hit.dice, 'die')}, hitting on {needs_words(volley.hit.scores)}, {saved}."
