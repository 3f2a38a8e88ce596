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
from navalgame.drawing.lettering import CENTRE, LEFT, RIGHT, draw_text, sans
from navalgame.drawing.theme import SideStyle, side_style, tint
from navalgame.grid.arcs import MOUNT_NAMES
from navalgame.queries.chances import Odds, ShipOdds, order_odds, strike_of
from navalgame.queries.choices import strike_heading
from navalgame.ui.panels.floating import HEADING, PADDING, FloatingBox
from navalgame.ui.panels.panel import announce
from navalgame.ui.panels.sheet import Sheet
from navalgame.ui.preferences import Preferences
from navalgame.words.counting import capitalised, counted, figure
from navalgame.words.dice import needs_words, odds_words, percent, term_rows, volley_words
from navalgame.words.headlines import brief

_WIDTH, _FIGURES = 330, 128
_MOST_LINES = 8
_COLUMNS = "Battery", "Dice", "Hits on", "Saved on"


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
        lay_dice = self._lay_pools if len(strike.volleys) == 1 else self._lay_batteries
        said = [self.heading, *lay_dice(sheet, state, strike)]
        if notes := _notes(strike):
            sheet.y += 3
            sheet.paragraph(notes, sans(12), theme.muted)
            said.append(notes)
        for key, each in odds.items():
            said.append(self._lay_odds(sheet, state, ships[key], each, recoil=key == strike.attacker))
        if isinstance(order, Attack):
            said.append("The odds are for an attack that is ignored.")
            sheet.paragraph(said[-1], sans(12, italic=True), theme.muted)
        self.description = " ".join(text if text.endswith(".") else f"{text}." for text in said)
        return _WIDTH, sheet.y + 6

    def _lay_pools(self, sheet: Sheet, state: State, strike: Strike) -> list[str]:
        """The attacker's dice and the target's, side by side, each with where they come from."""
        volley, ratings, theme = strike.volleys[0], state.rules.ratings, sheet.theme
        top, width = sheet.y, sheet.width / 2 - 4
        pools = (strike.attacker, volley.hit, "hit"), (strike.target, volley.save, "save")
        for number, (key, pool, does) in enumerate(pools):
            ship, half = state.position.ships[key].ship, Sheet(theme, sheet.left + number * (width + 8), top, width)
            needs = needs_words(pool.scores).partition(",")[0]
            title = f"{counted(pool.dice, 'die')} to {does} on {needs}" if pool.dice else "No saving dice"
            half.paragraph(title, sans(14, bold=True), side_style(state.scenario, ship.side, theme).text)
            for place, (what, dice) in enumerate(term_rows(ship, ratings, strike, volley, pool)):
                term = f"{'+' * (place > 0 and dice > 0)}{figure(dice)} {'for ' * (place == 0)}{what}"
                half.paragraph(term, sans(12), theme.ink)
            sheet.add(half.paint)
            sheet.y = max(sheet.y, half.y)
        hit, save = volley_words(state.position, ratings, strike, volley)
        return [hit, f"{brief(state.position.ships[strike.target].ship.label)}: {save}"]

    def _lay_batteries(self, sheet: Sheet, state: State, strike: Strike) -> list[str]:
        ship = state.position.ships[strike.attacker].ship
        kinds = Counter(_battery_row(ship, volley) for volley in strike.volleys)
        rows = [(f"{times} × {row[0]}" if times > 1 else row[0], *row[1:]) for row, times in kinds.items()]
        shown = rows if len(rows) <= _MOST_LINES else [*rows[: _MOST_LINES - 1], ("and more", "", "", "")]
        for number, row in enumerate([_COLUMNS, *shown]):
            font, colour = (sans(13, bold=True), sheet.theme.ink) if number else (sans(11), sheet.theme.muted)
            for column, text in enumerate(row):
                rect = QRectF(sheet.left + (76 + 58 * column if column else 0), sheet.y, 56 if column else 134, 16)
                sheet.add(
                    partial(draw_text, rect=rect, text=text, font=font, colour=colour, align=CENTRE if column else LEFT)
                )
            sheet.y += 16
        return [", ".join(f"{name} {text}" for name, text in zip(_COLUMNS, row, strict=True)) for row in rows]

    def _lay_odds(self, sheet: Sheet, state: State, ship: ShipState, odds: ShipOdds, recoil: bool) -> str:
        theme = sheet.theme
        rule = QRectF(sheet.left, sheet.y + 4, sheet.width, 1)
        sheet.add(lambda painter: painter.fillRect(rule, tint(theme.line)))
        sheet.y += 9
        title = f"{'Passed back' if recoil else 'Damage'} to {brief(ship.ship.label)}, "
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


def _battery_row(ship: Ship, volley: Volley) -> tuple[str, ...]:
    mount = capitalised(MOUNT_NAMES[ship.guns[volley.guns[0]].mount])
    saved = needs_words(volley.save.scores) if volley.save.dice else "none"
    return mount, str(volley.hit.dice), needs_words(volley.hit.scores), saved


def _notes(strike: Strike) -> str:
    volley, armour = strike.volleys[0], max(volley.save.dice for volley in strike.volleys)
    notes = [
        f"Any 6 counts two{' and adds a die' * volley.hit.explodes}." * (volley.hit.scores[5] == 2),
        f"One saving die for each hit, up to {armour}{' a battery' * (len(strike.volleys) > 1)}."
        * bool(volley.save_per_hit and armour),
        f"More than {counted(volley.critical_over or 0, 'hit')} left is a critical hit."
        * (volley.critical_over is not None),
        "Damage to the rammed ship is doubled." * (volley.multiplier > 1),
        f"Each save too many does the rammer {volley.recoil} damage." * bool(volley.recoil),
    ]
    return " ".join(filter(None, notes))
