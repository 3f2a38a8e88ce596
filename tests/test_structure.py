"""What the package's shape promises, beyond the layers that import-linter checks."""

import ast
from collections import defaultdict
from pathlib import Path

import networkx as nx

import navalgame

ROOT = Path(navalgame.__file__).parent
MODULES = {
    ".".join(path.relative_to(ROOT.parent).with_suffix("").parts).removesuffix(".__init__"): ast.parse(
        path.read_bytes()
    )
    for path in ROOT.rglob("*.py")
}


def imported_by(tree):
    """Imports inside a function, and those for type checking, count too."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (name.name for name in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (
                full if (full := f"{node.module}.{name.name}") in MODULES else node.module for name in node.names
            )


def test_no_modules_import_each_other_in_a_circle():
    graph = nx.DiGraph(
        (name, other) for name, tree in MODULES.items() for other in imported_by(tree) if other in MODULES
    )
    assert len(graph) > 100
    assert [sorted(circle) for circle in nx.strongly_connected_components(graph) if len(circle) > 1] == []


def test_no_public_class_name_is_used_for_two_things():
    homes = defaultdict(list)
    for name, tree in MODULES.items():
        for node in tree.body:
            if isinstance(node, ast.ClassDef) and not node.name.startswith("_"):
                homes[node.name].append(name)
    assert homes["Game"] == ["navalgame.game"]
    assert {name: places for name, places in homes.items() if len(places) > 1} == {}


def test_no_code_outside_the_rule_sets_asks_which_set_it_is_under():
    names = {"riverine", "ironclad", "marker", "ironclad-3x3", "steam-ram", "dreadnought"}
    asking = [
        f"{name}:{node.lineno}"
        for name, tree in MODULES.items()
        for node in ast.walk(tree)
        if isinstance(node, ast.Compare | ast.MatchValue)
        and any(isinstance(part, ast.Constant) and part.value in names for part in ast.walk(node))
    ]
    assert asking == []
