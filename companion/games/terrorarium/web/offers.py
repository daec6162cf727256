"""The legal choices as the page offers them: in words, with their odds."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any

from companion.phrases import count_of, listed
from ..rules import moves, odds, sums
from ..rules.board import within
from ..rules.bots.players import CarefulBot
from ..rules.moves import Concede, Fight, Give, Lead, Move, Sacrifice, Taunt, Use, Walk, move_to_json
from ..rules.reducer import legal_moves
from ..rules.state import State

Offer = dict[str, Any]


def offers(state: State) -> list[Offer]:
    if state.step.sides:  # a handful of dice has thousands of rolls, and the page has a keypad for them
        return [offer(state, Concede())] if state.is_hopeless() else []
    legal = list(legal_moves(state))
    fights = odds.sensible_fights(state) if any(isinstance(move, Fight) for move in legal) else []
    return [offer(state, move) for move in (*fights, *(m for m in legal if not isinstance(m, Fight)))]


def offer(state: State, move: Move) -> Offer:
    results = {"results": _results(state, move)} if isinstance(move, Fight | Taunt | Lead) else {}
    return {"move": move_to_json(move), **_described(state, move), **results}


def _results(state: State, action: Fight | Taunt | Lead) -> list[Offer]:
    lower = "lower" if isinstance(action, Fight) else "not higher"
    words = {1: "Our total is higher", 0: "Totals are equal", -1: f"Our total is {lower}"}
    return [
        {
            "result": result,
            "label": f"{result} came" if isinstance(action, Lead) else words[result],
            "percent": _percent(chance),
        }
        for result, chance in odds.results(state, action).items()
    ]


def _described(state: State, move: Move) -> Offer:
    match move:
        case Walk(keeper, to):
            stays = to == state.keepers[keeper].space
            return {"label": f"Stay on {to}" if stays else f"Go to {to}", "space": to, **_forces(state, [to])}
        case Fight():
            return _fight(state, move)
        case Taunt():
            return _taunt(state, move)
        case Lead():
            return _lead(state, move)
        case Give() | Sacrifice() | Use():
            return _trade(state, move)
        case moves.Draw(card):
            return _card(state, state.step.deck, card, "")
        case moves.Keep(card) | moves.PutBack(card):
            return _card(state, "equipment", card, "Keep " if isinstance(move, moves.Keep) else "Put back ")
        case moves.Done():
            if state.phase == "act":
                return {"label": "The rest pass"}
            staying = [keeper.space for name, keeper in state.keepers.items() if name not in state.moved]
            return {"label": "The rest stay put", **_forces(state, staying)}
    return {"label": "End the game"}


def _forces(state: State, spaces: list[int]) -> Offer:
    """The fights that ending on these spaces would force."""
    monsters = state.setup.cards.monsters
    foes = [monsters[name].name for space in dict.fromkeys(spaces) for name in state.monsters.get(space, ())]
    return {"forces": f"must fight {listed(foes)}"} if foes else {}


def _card(state: State, deck: str, card: str, verb: str) -> Offer:
    cards = state.setup.cards
    if deck == "monster":
        return {"label": cards.monsters[card].name, "picture": f"monster:{card}"}
    entry = cards.events[card] if deck == "event" else cards.equipment[card]
    return {"label": verb + entry.name, "picture": f"{deck}:{card}", "detail": entry.text if verb else ""}


def _trade(state: State, move: Give | Sacrifice | Use) -> Offer:
    """`way` has the answers that lead to it, each with its question: who, then what, then to whom."""
    cards, keeper = state.setup.cards, state.name_of(move.keeper)
    way = [{"question": "Who?", "label": keeper, "picture": f"avatar:{move.keeper}"}]
    what = f"What does {keeper} do?"
    if isinstance(move, Sacrifice):
        way.append({"question": what, "label": "Sacrifice a tourist"})
        label = f"{keeper} sacrifices a tourist"
        return {"label": label, "detail": "For a card.", "picture": "tourists:1", "way": way}
    card, picture = cards.equipment[move.card], f"equipment:{move.card}"
    verb = "Give" if isinstance(move, Give) else "Play"
    way.append({"question": what, "label": f"{verb} {card.name}", "picture": picture, "detail": card.text})
    if isinstance(move, Give):
        friend = state.name_of(move.to)
        back = f" for {cards.equipment[move.back].name}" if move.back else ""
        label = f"{keeper} gives {card.name} to {friend}{back}"
        way.append({"question": f"Who gets {card.name}?", "label": friend, "picture": f"avatar:{move.to}"})
        way.append({"question": f"Does {friend} give a card back?", "label": label})
        picture = f"equipment:{move.back or move.card}"
    else:
        if not move.space:
            label = f"{keeper}'s {card.name}: bring back {state.name_of(move.target)}"
        else:
            aim = f"cage {cards.monsters[move.target].name}" if move.target else "fool the monsters"
            label = f"{keeper}'s {card.name}: {aim} on {move.space}"
        way.append({"question": f"What is {card.name} for?", "label": label})
    return {"label": label, "picture": picture, "way": way}


def _with(gear: Iterable[str]) -> str:
    names = list(gear)
    return f"With {listed(names)}: " if names else ""


def _chances(*outcomes: tuple[str, str, Fraction]) -> list[dict[str, object]]:
    return [
        {
            "kind": kind,
            "label": label,
            "share": float(chance),
            "percent": _percent(chance),
            "exact": str(chance),
        }
        for kind, label, chance in outcomes
        if chance
    ]


def _percent(chance: Fraction) -> str:
    """Never rounds a risk away."""
    rounded = round(100 * chance)
    return "<1%" if rounded == 0 else ">99%" if rounded == 100 and chance < 1 else f"{rounded}%"


def _fight(state: State, move: Fight) -> Offer:
    cards, space = state.setup.cards, state.keepers[move.keeper].space
    dice = sums.fight_dice(state, move.cards, len(sums.standing(state, space)) - 1)
    mine = sums.total(sums.fight_parts(state, move.keeper, move.cards))
    theirs = sums.total(sums.monster_parts(state, move.monster, space))
    with_gear = _with(cards.equipment[card].name for card in move.cards)
    win, tie, lose = odds.fight_odds(state, move)
    return {
        "label": f"{state.name_of(move.keeper)} fights {cards.monsters[move.monster].name}",
        "detail": f"{with_gear}{dice if dice > 1 else ''}d6 + {mine} against d6 + {theirs}",
        "picture": f"monster:{move.monster}",
        "space": space,
        "team": sums.standing(state, space),
        "odds": _chances(("good", "cage it", win), ("even", "tie", tie), ("bad", "knocked out", lose)),
    }


def _taunt(state: State, move: Taunt) -> Offer:
    _, *gear = parts = sums.taunt_parts(state, move.keeper)
    theirs = sums.total(sums.monster_parts(state, move.monster, move.space))
    comes = odds.taunt_odds(state, move)
    return {
        "label": f"{state.name_of(move.keeper)} taunts {state.setup.cards.monsters[move.monster].name} on {move.space}",
        "detail": f"{_with(name for name, _ in gear)}d6 + {sums.total(parts)} against d6 + {theirs}",
        "picture": f"monster:{move.monster}",
        "space": move.space,
        "odds": _chances(("good", "it comes", comes), ("even", "it stays", 1 - comes)),
    }


def _lead(state: State, move: Lead) -> Offer:
    there, keeper = state.tourists[move.space], state.keepers[move.keeper]
    _, *gear = parts = sums.lead_parts(state, move.keeper)
    if move.space not in within(keeper.space, 1):
        gear.append(max(sums.bonuses(state, keeper.hand, "lead-reach"), key=lambda part: part[1]))
    with_gear = _with(dict.fromkeys(name for name, _ in gear))
    chances = sorted(odds.lead_odds(state, move).items(), reverse=True)
    return {
        "label": f"{state.name_of(move.keeper)} leads from {move.space}",
        "detail": f"{with_gear}d6 + {sums.total(parts)}, for {count_of(there, 'tourist')}",
        "picture": "tourists:1",
        "space": move.space,
        "odds": _chances(*(("good" if n == there else "even", f"for {n}", chance) for n, chance in chances)),
    }


def being_rolled_for(state: State) -> Offer | None:
    action = odds.action_under_way(state)
    return offer(state, action) if action else None


def hint(state: State) -> Offer | None:
    """What the careful bot would do, if there is a choice to make."""
    if state.outcome or state.step.sides or state.step.deck:
        return None
    bot = CarefulBot()
    move = bot.choose(state)
    advice = offer(state, move)
    if isinstance(move, Walk):
        if call := bot.job_of(move.keeper).call:
            advice["detail"] = f"Then {'lead' if isinstance(call, Lead) else 'taunt'} from {call.space}."
        elif move.to in state.monsters:
            advice["detail"] = "Then fight there."
        advice["label"] = f"{state.name_of(move.keeper)}: {advice['label']}"
    return advice
