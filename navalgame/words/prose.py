"""A scenario's own prose: its briefing and its history."""

import re


def paragraphs(text: str) -> list[str]:
    """A file's text is often wrapped by hand; only its blank lines are meant."""
    return [" ".join(part.split()) for part in re.split(r"\n\s*\n", text) if part.strip()]
