"""Changes a draft's rule set or grid, and says everything else that had to change."""

from collections.abc import Sequence
from statistics import fmean

from attrs import evolve, frozen

from navalgame.core.scenario import Ship
from navalgame.editing import forces
from navalgame.editing.draft import Draft, cell_of, changed, standardised, usual_sea
from navalgame.editing.painting import clamped, is_open_sea
from navalgame.files.catalogue import Catalogue, Design
from navalgame.files.ship_ratings import rating_keys
from navalgame.files.text import Document
from navalgame.grid.cells import Cell
from navalgame.grid.terrain import Terrain
from navalgame.rulesets import RULE_SETS
from navalgame.rulesets.recipes import RuleSet
from navalgame.ships.rerating import estimated


@frozen
class Converted:
    draft: Draft
    notes: dict[str, list[str]]  # each thing done, and the ships or house rules that it was done to


def with_rules(draft: Draft, rules: str, catalogue: Catalogue) -> Converted:
    """A ship takes the ratings that it last had in that set, or else its design's, or else an estimate."""
    old, new = draft.rule_set, RULE_SETS[rules]
    notes: dict[str, list[str]] = {}
    shelved, ships = dict(draft.shelved), []
    for number, keys in enumerate(draft.ships):
        identity = str(keys.get("id"))
        shelved[identity, old.id] = _rating(keys, old)
        rating, note = _rerated(draft, number, new, catalogue)
        if note:
            notes.setdefault(note, []).append(draft.ship_name(number))
        unrated = {key: value for key, value in keys.items() if key not in shelved[identity, old.id]}
        ships.append(keys if rating is None else unrated | rating)
    options = _options(draft, new, notes)
    shelved["", old.id] = {key: value for key, value in draft.table("options").items() if key not in options}
    result = evolve(draft, shelved=shelved).with_keys(rules=rules, options=options or None).with_ships(ships)
    if not ships and not draft.labels and is_open_sea(draft.chart):  # what is still as usual follows the rule set
        if draft.chart.rows == usual_sea(old):
            result = result.with_rows(usual_sea(new))
        if draft.chart.grid.name == old.usual_grid:
            result = result.with_map(grid=new.usual_grid)
    return _facings_mended(result, notes)


def with_grid(draft: Draft, grid: str) -> Converted:
    """Every cell keeps its name and terrain."""
    return _facings_mended(draft.with_rows(draft.chart.rows).with_map(grid=grid), {})


def with_new_map(draft: Draft, grid: str, rows: Sequence[str]) -> Converted:
    """Other waters altogether: the place names go, and ships keep their places in proportion."""
    old, new = draft.chart, draft.with_rows(rows).with_map(grid=grid, labels=None)

    def scaled(cell: Cell) -> Cell:
        col, row = (cell.col + 0.5) / old.width, (cell.row + 0.5) / old.height
        return Cell(int(col * new.chart.width), int(row * new.chart.height))

    gone = {"Place names removed with the old map": _texts(draft.labels)} if draft.labels else {}
    return _edges_mended(_berthed(new, [(ship, scaled(ship.at)) for ship in draft.scenario.ships], gone))


def with_imported_map(draft: Draft, grid: str, rows: Sequence[str], labels: Sequence[Document]) -> Converted:
    """It may be the same map redrawn, so ships and place names keep their cells where they can."""
    new = draft.with_rows(rows).with_map(grid=grid)
    beyond = [label for label in draft.labels if (at := cell_of(label)) is not None and at not in new.chart]
    named = {cell_of(label) for label in labels}
    kept = [label for label in draft.labels if label not in beyond and cell_of(label) not in named]
    gone = {"Place names removed, since they lie beyond the new map": _texts(beyond)} if beyond else {}
    berths = [(ship, ship.at) for ship in draft.scenario.ships]
    return _berthed(new.with_map(labels=[*kept, *labels] or None), berths, gone)


def better_size(draft: Draft, before: RuleSet) -> tuple[int, int] | None:
    """That of the usual map, after a change to rules made for a much smaller map, or from them on such a map."""
    old, new, now = ((len(r[0]), len(r)) for r in (usual_sea(before), usual_sea(draft.rule_set), draft.chart.rows))
    return new if new != now and (new < old or new > old == now) else None


def with_usual_map(converted: Converted) -> Converted:
    """On the open sea that its rule set is made for."""
    rule_set = converted.draft.rule_set
    moved = with_new_map(converted.draft, rule_set.usual_grid, usual_sea(rule_set))
    return Converted(moved.draft, converted.notes | moved.notes)


def with_options(draft: Draft, options: Document) -> Converted:
    return _facings_mended(draft.with_keys(options=standardised(options) or None), {})


def _texts(labels: Sequence[Document]) -> list[str]:
    return [str(label.get("text", "")) for label in labels]


def _berthed(draft: Draft, berths: Sequence[tuple[Ship, Cell]], notes: dict[str, list[str]]) -> Converted:
    """Each ship goes to her cell or, if that is taken, ashore or beyond the edge, to the nearest that suits her."""
    ships, taken = list(draft.ships), set[Cell]()
    for ship, wanted in sorted(berths, key=lambda berth: not forces.suits(draft, *berth)):
        cell = forces.free_cell(draft, ship, clamped(draft.chart, wanted), taken) or ship.at
        taken.add(cell)
        if cell != ship.at:
            ships[int(ship.id)] = ships[int(ship.id)] | {"at": str(cell)}
            notes.setdefault("Moved to suit the new map", []).append(f"{ship.name} ({cell})")
    return _facings_mended(draft.with_ships(ships), notes)


def _edges_mended(converted: Converted) -> Converted:
    """If a home or an exit has lost its deep water, the battle is fought between west and east, as maps are made."""
    draft, scenario, rows = converted.draft, converted.draft.scenario, converted.draft.chart.rows
    signs = {"north": rows[0], "south": rows[-1], "west": [r[0] for r in rows], "east": [r[-1] for r in rows]}
    deep = {edge for edge, along in signs.items() if Terrain.DEEP in along}
    used = {edge for side in scenario.sides for edge in (side.home, side.exit) if edge}
    if used <= deep or not {"west", "east"} <= deep:
        return converted
    first, second = ([ship.at.col for ship in scenario.ships if ship.side == side.id] for side in scenario.sides)
    homes = ("east", "west") if first and second and fmean(first) > fmean(second) else ("west", "east")
    changes = []
    for index, side in enumerate(scenario.sides):
        way_out = side.exit and homes[index if side.exit == side.home else 1 - index]
        draft = draft.with_side(index, home=homes[index], exit=way_out)
        changes.append(f"{side.name} (home {homes[index]}{f', exit {way_out}' if way_out else ''})")
    return Converted(draft, converted.notes | {"Given edges that have deep water": changes})


def _rating(keys: Document, rule_set: RuleSet) -> Document:
    return {key: value for key, value in keys.items() if key == "class" or key in rating_keys(rule_set.ratings)}


def _rerated(draft: Draft, number: int, new: RuleSet, catalogue: Catalogue) -> tuple[Document | None, str]:
    """The keys that now rate the ship, or None to leave it alone, and what to tell the player."""
    old, keys = draft.rule_set, draft.ships[number]
    design, own = forces.design_of(keys, catalogue), changed(_rating(keys, old), {"class": None})
    has_ratings = design is not None and design.keys(new.id) is not None
    if old.ratings == new.ratings and (has_ratings or "class" not in keys):
        return None, ""
    if (earlier := draft.shelved.get((str(keys.get("id")), new.id))) is not None:
        return earlier, f"Given back the {new.name} ratings that they had before"
    if has_ratings:
        return {"class": keys["class"]}, "Rated from the catalogue, without the changes made to them here" * bool(own)
    spelt_out = forces.spelt_out(draft, number, catalogue)
    inherited = {key: value for key, value in spelt_out.items() if key not in keys}
    if old.ratings == new.ratings:
        return (own | inherited, f"Keep their {old.name} ratings") if "class" not in spelt_out else (None, "")
    if (origin := _origin(own, old, catalogue)) and (rated := origin.keys(new.id)):
        return _rating(standardised(rated), new), ""
    if (ship := draft.reading.ships.get(number)) is None:
        return None, "Left as they are, since their ratings have errors"
    common = {key: value for key, value in inherited.items() if key not in rating_keys(old.ratings)}
    return common | estimated(ship, old, new), f"Given {new.name} ratings by estimate, for you to check"


def _origin(rating: Document, rule_set: RuleSet, catalogue: Catalogue) -> Design | None:
    """The player's design from which these ratings were copied, if it is still as it was."""
    designs = (design for design in catalogue.designs.values() if design.own and rating)
    return next((d for d in designs if _rating(standardised(d.keys(rule_set.id) or {}), rule_set) == rating), None)


def _options(draft: Draft, new: RuleSet, notes: dict[str, list[str]]) -> Document:
    known = {option.key: option for option in new.options}
    titles = {option.key: option.title for option in draft.rule_set.options}
    options = draft.shelved.get(("", new.id), {}) | draft.table("options")
    chosen = new.chosen({**options, **draft.scenario.options})
    for key in list(options):
        needs = known[key].needs if key in known else None
        if key in titles and (key not in known or (needs and chosen[needs[0]] != needs[1])):
            notes.setdefault(f"House rules set aside, since {new.name} has no use for them", []).append(titles[key])
            del options[key]
    return options


def _facings_mended(draft: Draft, notes: dict[str, list[str]]) -> Converted:
    ships, facings = list(draft.ships), draft.facings
    for ship in draft.scenario.ships:
        if ship.facing not in facings:
            facing = forces.nearest_facing(ship.facing, facings)
            ships[int(ship.id)] = ships[int(ship.id)] | {"facing": facing}
            notes.setdefault("Turned to the nearest facing allowed", []).append(
                f"{ship.name} ({ship.facing} to {facing})"
            )
    return Converted(draft.with_ships(ships), notes)
