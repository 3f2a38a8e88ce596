"""`navalgame scenarios`: lists the bundled scenarios."""

import argparse
import json

from navalgame.files.scenarios import bundled_paths, load_scenario


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON")


def run(args: argparse.Namespace) -> int:
    rows = []
    for scenario_id, path in bundled_paths().items():
        scenario = load_scenario(path)
        about = {"title": scenario.title, "rules": scenario.rules, "grid": scenario.chart.grid.name}
        rows.append({"id": scenario_id, **about, "path": str(path)})
    if args.json:
        print(json.dumps(rows, indent=2))
        return 0
    width = max((len(row["id"]) for row in rows), default=0)
    for row in rows:
        print(f"{row['id']:<{width}}  {row['rules']:<12}  {row['grid']:<10}  {row['title']}")
    return 0
