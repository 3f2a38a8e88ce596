"""The menu bar: the window's own commands, with those of the screen that is showing."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QMenu

from navalgame.ui.paths import to_qt
from navalgame.ui.preferences import THEME_NAMES
from navalgame.ui.screen import EDIT, FILE, HELP, VIEW, Menus, action
from navalgame.ui.widgets import plain

if TYPE_CHECKING:
    from navalgame.ui.window import MainWindow


class WindowMenus(QObject):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window
        self._shown: list[QMenu] = []
        self._home = action(window, "&New battle", window.home, "Ctrl+N")
        self._back = action(window, "&Close and go back", window.back, "Ctrl+W")
        self._recent = QMenu("Open &recent", window)
        self._recent.setToolTipsVisible(True)
        self._recent.aboutToShow.connect(self._list_recent)
        self._themes = QMenu("Th&eme", window)
        self._themes.aboutToShow.connect(self._list_themes)
        settings = action(window, "Settin&gs…", self._show_settings, "Ctrl+,")
        settings.setMenuRole(QAction.MenuRole.PreferencesRole)
        self._opening = [
            self._home,
            action(window, "&Open…", window.choose_file, "Ctrl+O"),
            self._recent.menuAction(),
            action(window, "Replay a saved ga&me…", window.choose_replay),
        ]
        self._closing = [settings, None, self._back, action(window, "&Quit", window.close, "Ctrl+Q")]
        self._view = [self._themes.menuAction(), action(window, "F&ull screen", self._toggle_full_screen, "F11")]
        self._help = [
            action(window, "&Rule for this moment", self._show_rule, "F1"),
            action(window, "&Search the rulebook", self._search_rules, "Shift+F1"),
            action(window, "&Keys and mouse", self._show_keys, "Ctrl+/"),
            action(window, "&Tutorial", window.tutorial),
        ]
        self._about = action(window, "&About navalgame", self._show_about)

    def contents(self) -> Menus:
        own = dict(self._window.current.menus())
        file, edit, view, advice = (own.pop(title, ()) for title in (FILE, EDIT, VIEW, HELP))
        menus: Menus = {
            FILE: [*self._opening, None, *file, None, *self._closing],
            EDIT: edit,
            VIEW: [*view, None, *self._view],
            **own,
            HELP: [*self._help, None, *advice, None, self._about],
        }
        return {title: items for title, items in menus.items() if items}

    def rebuild(self) -> None:
        bar = self._window.menuBar()
        bar.clear()
        for menu in self._shown:
            menu.deleteLater()
        self._shown = []
        for title, items in self.contents().items():
            menu = QMenu(title, bar)
            for item in items:
                if item is None:
                    menu.addSeparator()
                else:
                    menu.addAction(item)
            bar.addMenu(menu)
            self._shown.append(menu)
        self._back.setEnabled(not self._window.at_home)

    def _list_recent(self) -> None:
        self._recent.clear()
        paths = self._window.preferences.recent_files()
        for path in paths:
            item = action(self._recent, plain.literal(to_qt(path.name)), partial(self._window.open_file, path))
            item.setToolTip(plain.tooltip(to_qt(path)))
            self._recent.addAction(item)
        self._recent.addSeparator()
        forget = action(self._recent, "Clear this list" if paths else "None yet", self._window.preferences.forget_files)
        forget.setEnabled(bool(paths))
        self._recent.addAction(forget)

    def _list_themes(self) -> None:
        preferences = self._window.preferences
        if self._themes.isEmpty():
            group = QActionGroup(self._themes)
            for name, title in THEME_NAMES.items():
                item = action(self._themes, title, partial(setattr, preferences, "theme_name", name))
                item.setCheckable(True)
                self._themes.addAction(group.addAction(item))
        self._themes.actions()[list(THEME_NAMES).index(preferences.theme_name)].setChecked(True)

    def _toggle_full_screen(self) -> None:
        self._window.setWindowState(self._window.windowState() ^ Qt.WindowState.WindowFullScreen)

    def _show_rule(self) -> None:
        """Pressed again on the same rule, F1 puts the rulebook away."""
        section, pane = self._window.current.rule_in_view() or "", self._window.rulebook
        if pane and not pane.isHidden() and section in ("", pane.section):
            self._window.hide_rulebook()
        else:
            self._window.show_rule(section)

    def _search_rules(self) -> None:
        self._window.show_rule("")
        assert self._window.rulebook
        self._window.rulebook.start_search()

    def _show_settings(self) -> None:
        from navalgame.ui.settings import SettingsDialog

        SettingsDialog(self._window, self._window.preferences).open()

    def _show_keys(self) -> None:
        from navalgame.ui.help.shortcuts import ShortcutSheet

        for earlier in self._window.findChildren(ShortcutSheet):
            earlier.close()
        ShortcutSheet(self._window, self._window.preferences, self.contents(), self._window.current.keys()).show()

    def _show_about(self) -> None:
        from navalgame.ui.help.about import AboutDialog

        AboutDialog(self._window).open()
