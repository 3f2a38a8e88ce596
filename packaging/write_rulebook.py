"""Writes resources/rulebook.md, the standard rulebook, from its template: python packaging/write_rulebook.py"""

from navalgame.files.places import bundled
from navalgame.words.rulebook import rulebook_text

if __name__ == "__main__":
    bundled("resources", "rulebook.md").write_text(rulebook_text(), encoding="utf-8", newline="\n")
