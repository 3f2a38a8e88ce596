"""Writes a rule file, keeping as much as it can of the way that a player wrote it."""

from navalgame.editing.toml_merge import rewritten
from navalgame.files.fields import standard_key
from navalgame.files.rule_files import RuleFile, examine_rules
from navalgame.files.text import Document, parse_toml


def rule_file_text(rules: RuleFile, original: str = "") -> str:
    """`original` is valid TOML. Its comments are kept, and so is its spelling of whatever has not changed."""
    document = rules.document()
    if original:
        written = parse_toml(original, "")
        if earlier := examine_rules(written)[0]:
            spelt = _as_written(document, earlier.document(), written)
            document = spelt if examine_rules(spelt)[0] == rules else document
    return rewritten(original, document)


def _as_written(new: Document, read: Document, written: Document) -> Document:
    """`read` is what `written` was understood to mean. Whatever `new` leaves as it was goes back as it was written."""
    spelt = {standard_key(key): value for key, value in written.items()}
    kept = {key: value for key, value in spelt.items() if key not in read and key not in new}
    for key, value in new.items():
        was, now = read.get(key), spelt.get(key)
        if value == was:
            kept |= {} if now is None else {key: now}
        elif isinstance(value, dict) and isinstance(was, dict) and isinstance(now, dict):
            kept[key] = _as_written(value, was, now)
        elif key == "modifiers" and was and isinstance(now, list):
            kept[key] = [_modifier_as_written(table, was, now) for table in value]
        else:
            kept[key] = value
    return kept


def _modifier_as_written(table: Document, read: list[Document], written: list[Document]) -> Document:
    pairs = sorted(zip(read, written, strict=True), key=lambda pair: pair[0] != table)
    return next((_as_written(table, *pair) for pair in pairs if pair[0]["name"] == table["name"]), table)
