"""The coach's strip beside the map: the lessons, what has just happened, and what to do next."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QFrame, QSizePolicy

from navalgame.ui.tutorial.coach import Counsel
from navalgame.ui.tutorial.lessons import LESSONS
from navalgame.ui.widgets import layouts, plain
from navalgame.ui.widgets.keys import key_name


class Banner(QFrame):
    """It never shrinks within a lesson, so that the map seldom shifts under the pointer."""

    lesson_chosen = Signal(int)
    left = Signal()

    def __init__(self, number: int) -> None:
        super().__init__()
        self._number, self._lesson = number, LESSONS[number]
        self._last = last = number == len(LESSONS) - 1
        self.step = plain.label(role="caption")
        self.remark, self.task = plain.label(wrap=True), plain.label(role="strong", wrap=True)
        self.again = plain.button("Start again", partial(self.lesson_chosen.emit, number), "quiet")
        self.onward = plain.button("", self.left.emit if last else partial(self.lesson_chosen.emit, number + 1))
        self.leave = plain.button("Leave", self.left.emit, "quiet", tip=f"Leave the tutorial ({key_name('Ctrl+W')})")
        for button in (self.again, self.onward, self.leave):
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        if last:
            self.leave.hide()  # Finish does the same
        self._words = layouts.frame(layouts.column(self.remark, self.task, None, spacing=2))
        self._words.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        heading = layouts.row((self.step, 1), self.again, self.leave, self.onward, spacing=4)
        self.step.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        plain.set_role(self, "notice")
        self.setAccessibleName("Tutorial")
        self.setLayout(layouts.column(heading, self._words, spacing=0, margins=(16, 6, 10, 6)))

    def show_counsel(self, counsel: Counsel) -> None:
        steps = len(self._lesson.goals)
        place = "complete" if counsel.complete else f"step {counsel.met + 1} of {steps}"
        self.step.setText(f"Lesson {self._number + 1} of {len(LESSONS)}: {self._lesson.name}  ·  {place}")
        news = (counsel.remark, counsel.task) != (self.remark.text(), self.task.text())
        self.remark.setText(counsel.remark)
        self.remark.setVisible(bool(counsel.remark))
        self.task.setText(counsel.task)
        self.onward.setText("Finish" if self._last else "Next lesson" if counsel.complete else "Skip this lesson")
        plain.set_role(self.onward, "primary" if counsel.complete else "quiet")
        plain.set_role(self.again, "primary" if counsel.lost else "quiet")
        self._words.setMinimumHeight(max(self._words.height() * self.isVisible(), 2 * self.fontMetrics().height() + 6))
        if news and QAccessible.isActive():
            QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, f"{counsel.remark} {counsel.task}"))
