"""A lesson: the real play screen, with a coach looking on."""

from functools import partial

from PySide6.QtCore import Signal

from navalgame.computer.sparring import sparring_order
from navalgame.ui.play.screen import PlayScreen
from navalgame.ui.screen import Menus, ScreenHolder, action
from navalgame.ui.tutorial.banner import Banner
from navalgame.ui.tutorial.coach import counsel
from navalgame.ui.tutorial.lessons import LESSONS


class TutorialScreen(PlayScreen):
    lesson_chosen = Signal(int)

    def __init__(self, holder: ScreenHolder, number: int) -> None:
        self.lesson = LESSONS[number]
        super().__init__(holder, self.lesson.new_game(), autosave=False)
        self.session.script = sparring_order
        self.shows_result = False
        self.banner = Banner(number)
        self.banner.lesson_chosen.connect(self.lesson_chosen)
        self.banner.left.connect(holder.back)
        self.middle.insertWidget(0, self.banner)
        self._lessons = [
            action(self, f"&{n + 1} {lesson.name}", partial(self.lesson_chosen.emit, n), f"Alt+{n + 1}")
            for n, lesson in enumerate(LESSONS)
        ]
        self.session.rested.connect(self._coach)
        self._coach()

    def menus(self) -> Menus:
        return super().menus() | {"&Lessons": self._lessons}

    def rule_in_view(self) -> str:
        return self.counsel.rule or super().rule_in_view()

    def may_close(self) -> bool:
        return True

    def _coach(self) -> None:
        self.counsel = counsel(self.lesson, self.session.host)
        self.banner.show_counsel(self.counsel)
        self.pointers.point_at(self.counsel.cells)
