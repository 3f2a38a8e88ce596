"""What a chooser offers: each choice's key, cost and exact odds, or why it is not open. No pixels."""

from collections.abc import Sequence

from attrs import frozen

from navalgame.core.machine import State
from navalgame.core.orders import Attack, ChooseOrder, Done, Order, React
from navalgame.core.parts.blows import BOW_WEAPONS
from navalgame.core.position import ShipState
from navalgame.core.strikes import Strike
from navalgame.mechanics.blows import blow
from navalgame.mechanics.close_range import EVADE, reactions, response
from navalgame.mechanics.odds import Odds, evasion_chances, order_odds
from navalgame.queries.chances import strike_of
from navalgame.words.counting import capitalised, counted, joined
from navalgame.words.dice import needs_words, percent, pool_words, volley_words
from navalgame.words.headlines import brief
from navalgame.words.ratings import WEAPON_NAMES
from navalgame.words.standing import PHASE_NAMES

_WEAPON_KEYS = {"guns": "G", "ram": "R", "ram-slow": "S", "spar": "S", "torpedo": "T", "light": "L"}
_DOES = {"guns": "fires at", "ram": "rams", "ram-slow": "rams", "torpedo": "torpedoes", "light": "fires light guns at"}
_NAMES_LISTED = 5


@frozen
class Choice:
    key: str
    title: str
    words: str  # what it does and costs or, if it is not open, why not
    order: Order | None  # None goes back
    rule: str
    odds: Odds | None = None
    open: bool = True


@frozen
class Offer:
    side: str
    heading: str
    words: str
    choices: tuple[Choice, ...]
    rule: str
    may_cancel: bool = False


def strike_heading(state: State, strike: Strike) -> str:
    ships = state.position.ships
    does = _DOES.get(strike.weapon, "strikes at")
    return f"{brief(ships[strike.attacker].ship.label)} {does} {brief(ships[strike.target].ship.label)}"


def reaction_offer(state: State) -> Offer:
    """Rule 7.2."""
    assert state.decision is not None and state.decision.progress.attack is not None
    attack, ships = state.decision.progress.attack, state.position.ships
    target = ships[attack.target]
    strike = blow(state, ships[attack.ship], target, attack.weapon)
    offered = reactions(state, attack)
    answers = sorted((o for o, why in offered.items() if o.weapon and why is None), key=lambda o: o.weapon != "ram")
    several = sum(order.reaction == "respond" for order in offered) > 1
    choices = []
    for order, refusal in offered.items():
        title = capitalised(order.reaction)
        key = _WEAPON_KEYS[order.weapon] if order.weapon and answers and order != answers[0] else title[0]
        title += f" with {WEAPON_NAMES[order.weapon]}" if order.weapon and several else ""
        if refusal:
            why = refusal.named.rpartition(": ")[2] if order.weapon and several else refusal.named
            key = "" if order.weapon and several else key
            choices.append(Choice(key, title, f"{capitalised(why)}.", order, refusal.rule or "7.2", open=False))
        else:
            words = f"{_reaction_words(state, attack, order)} {_cost_words(target, order)}".strip()
            choices.append(
                Choice(key, title, words, order, "7.3" if order == EVADE else "7.2", order_odds(state, order))
            )
    hit, save = volley_words(state.position, state.rules.ratings, strike, strike.volleys[0])
    words = f"{brief(ships[attack.ship].ship.label)}: {hit}. {brief(target.ship.label)}: {save}."
    heading = f"{brief(state.scenario.side(target.side).name)} to choose: {strike_heading(state, strike)}"
    return Offer(target.side, heading, words, tuple(choices), "7.2")


def _reaction_words(state: State, attack: Attack, order: React) -> str:
    ships = state.position.ships
    if order == EVADE:
        chances = {contact: percent(chance) for contact, chance in evasion_chances(state, attack).items()}
        return (
            f"Miss {chances['miss']}, glancing blow {chances['glancing']}, full blow {chances['full']} "
            f"(speed {state.speed(ships[attack.target])} against {state.speed(ships[attack.ship])})."
        )
    if order.weapon is None:
        return "Take the full blow."
    dice = sum(volley.hit.dice for volley in response(state, attack, order.weapon).volleys)
    spent = ", using a shot" if ships[attack.target].shots_left(order.weapon) is not None else ""
    return f"Take the full blow, and strike back with {counted(dice, 'die')} ({WEAPON_NAMES[order.weapon]}{spent})."


def _cost_words(ship: ShipState, order: React) -> str:
    if ship.engaged:
        return "Her next gunfire is lost already." if ship.ship.guns else ""
    if order.reaction == "ignore":
        return "She keeps her gunfire." if ship.ship.guns else "She can still attack or respond."
    return "She loses her next gunfire." if ship.ship.guns else "She can make no attack in this phase."


def initiative_offer(state: State) -> Offer:
    """Rule 8's `winner-chooses`."""
    assert state.decision is not None
    side = state.decision.side
    enemy = brief(state.scenario.side(state.scenario.enemy_of(side)).name)
    choices = (
        Choice("F", "Go first", f"Move before {enemy}, and begin each phase.", ChooseOrder(first=True), "2.2"),
        Choice("S", "Go second", f"See where {enemy} moves, then move.", ChooseOrder(first=False), "2.2"),
    )
    return Offer(side, f"{brief(state.scenario.side(side).name)} wins the initiative", "", choices, "2.1")


def strike_offer(state: State, orders: Sequence[Order]) -> Offer:
    """Ways for one ship to strike one target."""
    assert state.decision is not None
    strikes = [strike_of(state, order) for order in orders]
    ship, target = (state.position.ships[key] for key in (strikes[0].attacker, strikes[0].target))
    choices, rule = [], state.rules.blows.rule
    for order, strike in zip(orders, strikes, strict=True):
        volley = strike.volleys[0]
        fast = any(reason == "speed" for reason, _ in volley.hit.terms)
        words = [f"{pool_words(ship.ship, state.rules.ratings, strike, volley, volley.hit)}"]
        words[0] += f", hitting on {needs_words(volley.hit.scores).partition(',')[0]}."
        if volley.recoil:
            words.append(f"Each save too many does {brief(ship.ship.label)} {volley.recoil} damage.")
        if (shots := ship.shots_left(strike.weapon)) is not None:
            words.append(f"{counted(shots, 'shot')} left.")
        if isinstance(order, Attack):
            words.append("Can be evaded." if strike.weapon in BOW_WEAPONS else "Cannot be evaded.")
        title = "Ram at speed" if fast else capitalised(WEAPON_NAMES[strike.weapon])
        choices.append(
            Choice(_WEAPON_KEYS[strike.weapon], title, " ".join(words), order, rule, order_odds(state, order))
        )
    note = ""
    if isinstance(orders[0], Attack):
        note = f"The odds are for an attack that {brief(target.ship.label)} ignores."
        note += f" {brief(ship.ship.label)} gives up her next gunfire." * bool(ship.ship.guns)
    heading = (
        f"{brief(ship.ship.label)} {'attacks' if isinstance(orders[0], Attack) else 'rams'} {brief(target.ship.label)}"
    )
    return Offer(ship.side, heading, note, tuple(choices), rule, may_cancel=True)


def done_offer(state: State, ships: Sequence[ShipState]) -> Offer:
    """A warning that these ships could still act."""
    assert state.decision is not None
    verb = {"fire": "fire", "attack": "attack"}.get(state.decision.kind, "move")
    names = [brief(ship.ship.label) for ship in ships]
    if len(names) > _NAMES_LISTED:
        names[_NAMES_LISTED - 1 :] = [f"{len(names) - _NAMES_LISTED + 1} more"]
    side, phase = state.scenario.side(state.decision.side), PHASE_NAMES[state.decision.progress.phase]
    choices = (
        Choice("D", "Done all the same", f"End {brief(side.name)}'s part of the {phase} phase.", Done(), "2.2"),
        Choice("B", "Back", "Go on giving orders.", None, "2.2"),
    )
    heading = f"{counted(len(ships), 'ship')} can still {verb}"
    return Offer(side.id, heading, f"{joined(names)} can still {verb}.", choices, "2.2", may_cancel=True)
