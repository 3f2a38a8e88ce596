"""The application's icon."""

from PySide6.QtGui import QIcon

from navalgame.files.places import bundled


def app_icon() -> QIcon:
    return QIcon(str(bundled("resources", "icons", "navalgame.svg")))
