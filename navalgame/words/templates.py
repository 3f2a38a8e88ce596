"""The templates of the documents that are mostly prose: the rulebook and the battle report."""

from jinja2 import Environment, FileSystemLoader, StrictUndefined, select_autoescape

from navalgame.files.places import bundled

TEMPLATES = Environment(
    loader=FileSystemLoader(bundled("resources", "templates")),
    autoescape=select_autoescape(["html"]),
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
