"""A run's findings in words, which the terminal and the window share, and as JSON."""

from collections import Counter
from collections.abc import Callable
from typing import Any

from navalgame.core.names import in_sentence
from navalgame.core.scenario import OptionValue, Scenario
from navalgame.lab.comparison import SIGNIFICANCE, Difference, Experiment
from navalgame.lab.figures import Share, mean, paired_p_value
from navalgame.lab.outcome import ENDINGS, FATES
from navalgame.lab.summary import Summary
from navalgame.rulesets import RULE_SETS
from navalgame.words.counting import joined


def interval_words(share: Share) -> str:
    low, high = share.interval
    return f"{100 * low:.0f}–{100 * high:.0f}%"


def games_words(games: int) -> str:
    return "1 game" if games == 1 else f"{games:,} games"


def ship_names(scenario: Scenario, written: Callable[[str], str] = in_sentence) -> list[str]:
    """Ships that share a name are told apart by id."""
    uses = Counter(ship.name for ship in scenario.ships)
    return [written(s.name) if uses[s.name] == 1 else f"{written(s.name)} ({s.id})" for s in scenario.ships]


def house_rules_words(scenario: Scenario) -> str:
    """Gives the house rules that are not at their defaults, as `--set` takes them."""
    defaults = RULE_SETS[scenario.rules].chosen({})
    changed = [f"{key}={_written(value)}" for key, value in sorted(scenario.options.items()) if value != defaults[key]]
    return " ".join(changed) or "standard rules"


def _written(value: OptionValue) -> str:
    return ",".join(map(str, value)) if isinstance(value, tuple) else str(value).lower()


def balance_words(summary: Summary) -> str:
    """Says whether one side wins more often than chance would explain."""
    one, other = (share.count for share in summary.wins)
    if not one + other:
        return "Every game was drawn." if summary.games else "No game has finished."
    if paired_p_value(Counter({1: one, -1: other})) >= SIGNIFICANCE:
        return f"Neither side leads by more than chance in {games_words(summary.games)}."
    leader = summary.trial.scenario.sides[other > one].called
    return f"{leader} wins more often, by more than chance: {max(one, other):,} games to {min(one, other):,}."


def comparison_words(experiment: Experiment) -> str:
    if not experiment.pairs:
        return "No game has finished under both sets of rules."
    if changed := [difference.title for difference in experiment.differences() if difference.significant]:
        return f"The rules make a difference that is more than chance in: {joined(changed)}."
    return (
        f"In {games_words(experiment.pairs)} each, no difference is more than chance. More games may show a small one."
    )


def difference_words(difference: Difference) -> tuple[str, str, str, str]:
    """Gives its two figures, the change, and the verdict."""
    if difference.is_share:
        one, other = (f"{value:.1%}" for value in difference.means)
        change = f"{100 * difference.change:+z.1f}%"
    else:
        one, other = (f"{value:z,.2f}" for value in difference.means)
        change = f"{difference.change:+z,.2f}"
    p_value = "p < 0.001" if difference.p_value < 0.001 else f"p = {difference.p_value:.3f}"
    verdict = "more than chance" if difference.significant else "could be chance"
    return one, other, change.replace("-", "−"), f"{verdict} ({p_value})"


def findings_json(experiment: Experiment) -> dict[str, Any]:
    findings = _summary_json(experiment.summaries[0])
    if experiment.compares:
        differences = {
            d.key: {"means": d.means, "p_value": d.p_value, "significant": d.significant}
            for d in experiment.differences()
        }
        findings["compared"] = _summary_json(experiment.summaries[1])
        findings["comparison"] = {"pairs": experiment.pairs, "differences": differences}
    return findings


def _summary_json(summary: Summary) -> dict[str, Any]:
    trial, games = summary.trial, summary.games or 1
    ids = [side.id for side in trial.scenario.sides]
    return {
        "games": summary.games,
        "wins": {side: share.count for side, share in zip(ids, summary.wins, strict=True)},
        "draws": summary.draws.count,
        "median_turns": summary.median_turns,
        "games_asked": trial.games,
        "seed": trial.seed,
        "players": dict(zip(ids, trial.levels, strict=True)),
        "options": RULE_SETS[trial.scenario.rules].chosen(trial.scenario.options),
        "win_intervals": {side: share.interval for side, share in zip(ids, summary.wins, strict=True)},
        "draw_interval": summary.draws.interval,
        "mean_points": {side: mean(spread) for side, spread in zip(ids, summary.points, strict=True)},
        "turns": dict(sorted(summary.turns.items())),
        "endings": {ending: summary.endings[ending] for ending in ENDINGS},
        "ships": {
            career.ship.id: {
                "fates": {status: career.fates[status] for status in FATES},
                "mean_damage": career.damage / games,
                "mean_damage_done": career.dealt / games,
            }
            for career in summary.careers
        },
        "mechanics": {key: {"games": m.games.count, "times": m.times} for key, m in summary.mechanics.items()},
        "sinkings": {str(cell): count for cell, count in sorted(summary.sinkings.items())},
    }
