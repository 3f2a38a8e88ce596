import pytest


@pytest.fixture(autouse=True)
def _fonts(qapp):
    """Text cannot be measured or drawn without an application."""
