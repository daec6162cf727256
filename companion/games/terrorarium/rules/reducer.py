"""Terrorarium as one pure reducer. Dice and cards come in as moves, so a game is its list of moves."""

from collections.abc import Callable, Iterable, Iterator
from itertools import combinations_with_replacement
from typing import Any

from . import actions, fights, odds, park, trading
from . import moves as kinds
from .arranging import arrange
from .board import BOARD
from .draft import Draft
from .moves import Arrange, Concede, DiceRoll, Done, Draw, Keep, Move, PutBack
from .rulebook import RULES, IllegalMove
from .state import GROUP, Happened, Keeper, Setup, State, Step, without


def start(setup: Setup) -> State:
    cards = setup.cards
    first, last = setup.level.monsters
    monsters = {
        name: sum(first <= number <= last for number in card.numbers) if card.numbers else card.copies
        for name, card in cards.monsters.items()
    }
    decks = {
        "monster": _deck(monsters),
        "equipment": _deck({name: card.copies for name, card in cards.equipment.items()}),
        "event": _deck(
            {name: card.copies for name, card in cards.events.items() if name not in setup.level.without}
        ),
    }
    tourists = (0, *(GROUP if space.outer else 0 for space in BOARD.spaces))
    draft = Draft(
        State(setup, dict.fromkeys(setup.keepers, Keeper()), tourists, decks, dict.fromkeys(decks, ()))
    )
    draft.next(Step("round-start"))
    draft.draw_equipment(list(setup.keepers), setup.level.equipment)
    draft.next(*(Step("place-keeper", name, sides=20) for name in setup.keepers))
    return draft.state


def _deck(copies: dict[str, int]) -> tuple[str, ...]:
    return tuple(name for name in sorted(copies) for _ in range(copies[name]))


def reduce(state: State, move: Move) -> tuple[State, list[Happened]]:
    """The state at the next roll, draw or choice, and what happened on the way. Raises IllegalMove."""
    if state.outcome:
        raise IllegalMove("end", "The game is over.")
    play, moments = _MOVES[type(move)]
    if moments and _moment(state) not in moments:
        title = RULES[state.phase].title.lower()
        raise IllegalMove(state.phase, f"Not now ({title}): the game waits for {_AWAITED[_moment(state)]}.")
    draft = Draft(state)
    play(draft, move)
    while not draft.state.outcome and _advance(draft):
        pass
    if draft.state.outcome:
        draft.state.agenda = ()
    return draft.state, draft.happened


def replay(setup: Setup, moves: Iterable[Move]) -> State:
    state = start(setup)
    for move in moves:
        state, _ = reduce(state, move)
    return state


def legal_moves(state: State) -> Iterator[Move]:
    """Every move that `reduce` accepts, but `Arrange` and `Tell`. Dice and cards are listed in rising order."""
    step = state.step
    match _moment(state):
        case "roll":
            yield from map(DiceRoll, combinations_with_replacement(range(1, step.sides + 1), step.dice))
        case "draw":
            yield from map(Draw, dict.fromkeys(state.decks[step.deck]))
        case "trade" | "move" as moment:
            yield from trading.trades(state) if moment == "trade" else ()
            yield from trading.walks(state)
            yield Done()
        case "act":
            yield from _actions(state)
            yield from () if state.must_fight else (Done(),)
        case "fight":
            yield from fights.fights(state)
        case "keep" | "put-back" as moment:
            yield from map(
                Keep if moment == "keep" else PutBack, dict.fromkeys(trading.cards_at_stake(state))
            )
    if state.is_hopeless():
        yield Concede()


def _actions(state: State) -> Iterator[Move]:
    yield from fights.fights(state)
    for name in state.keepers:
        yield from actions.calls(state, name)


def _moment(state: State) -> str:
    step = state.step
    if step.kind == "trade":  # one step covers the trading and the moving
        return state.phase
    return "roll" if step.sides else "draw" if step.deck else step.kind


def _advance(draft: Draft) -> bool:
    """Does the next step if it needs nothing from outside."""
    state = draft.state
    step = state.agenda[0]
    if step.kind in park.AUTOMATIC:
        park.AUTOMATIC[step.kind](draft, draft.finish_step())
    elif step.deck and not state.decks[step.deck]:
        _renew_deck(draft, step.deck)
    elif step.kind == "trade" and state.phase == "escape":
        state.phase = "trade"
    elif step.kind == "act" and not (state.must_fight or any(_actions(state))):
        draft.finish_step()
    else:
        return False
    return True


def _renew_deck(draft: Draft, deck: str) -> None:
    if discards := draft.state.discards[deck]:
        draft.shuffle_in(deck, *discards)
        draft.state.discards = {**draft.state.discards, deck: ()}
        draft.note(Happened("shuffled", other=deck))
    else:
        draft.finish_step()
        draft.note(Happened("no-cards", other=deck))


def _roll(draft: Draft, move: DiceRoll) -> None:
    step = draft.finish_step()
    if len(move.values) != step.dice or not all(1 <= value <= step.sides for value in move.values):
        dice = "one die" if step.dice == 1 else f"{step.dice} dice"
        raise IllegalMove(draft.state.phase, f"This roll is of {dice} with 1 to {step.sides}.")
    _AFTER_ROLL[step.kind](draft, step, move.values)


def _tell(draft: Draft, move: kinds.Tell) -> None:
    if not (action := odds.action_under_way(draft.state)) or move.result not in odds.results(
        draft.state, action
    ):
        raise IllegalMove(draft.state.phase, "The dice that are awaited cannot come out like that.")
    step = draft.finish_step()
    {"bout": fights.end_bout, "taunt": actions.end_taunt, "lead": actions.end_lead}[step.kind](
        draft, step, move.result, ()
    )


def _draw(draft: Draft, move: Draw) -> None:
    step = draft.finish_step()
    decks = draft.state.decks
    if move.card not in decks[step.deck]:
        raise IllegalMove("decks", f"{move.card!r} is not in the {step.deck} deck now.")
    draft.state.decks = {**decks, step.deck: without(decks[step.deck], move.card)}
    park.AFTER_DRAW[step.kind](draft, step, move.card)


def _done(draft: Draft, _: Done) -> None:
    if draft.state.phase != "act":
        trading.stop_moving(draft)
    elif draft.state.must_fight:
        raise IllegalMove(
            "move", f"The keepers on {draft.state.must_fight[0]} ended on a monster, and must fight."
        )
    else:
        draft.finish_step()


def _concede(draft: Draft, _: Concede) -> None:
    if not draft.state.is_hopeless():
        raise IllegalMove("end", "The game can still be won.")
    draft.end("too-few-tourists")


_AFTER_ROLL = {
    **park.AFTER_ROLL,
    "lead": actions.settle_lead,
    "taunt": actions.ask_for_reply,
    "taunt-reply": actions.settle_taunt,
    "bout": actions.ask_for_reply,
    "bout-reply": fights.settle_bout,
}
_MOVES: dict[type, tuple[Callable[[Draft, Any], None], tuple[str, ...]]] = {
    DiceRoll: (_roll, ("roll",)),
    kinds.Tell: (_tell, ("roll",)),
    Draw: (_draw, ("draw",)),
    kinds.Give: (trading.give, ("trade",)),
    kinds.Sacrifice: (trading.sacrifice, ("trade",)),
    kinds.Use: (trading.use, ("trade",)),
    kinds.Walk: (trading.walk, ("trade", "move")),
    Done: (_done, ("trade", "move", "act")),
    kinds.Fight: (fights.fight, ("act", "fight")),
    kinds.Lead: (actions.lead, ("act",)),
    kinds.Taunt: (actions.taunt, ("act",)),
    Keep: (trading.choose_card, ("keep",)),
    PutBack: (trading.choose_card, ("put-back",)),
    Concede: (_concede, ()),
    Arrange: (arrange, ()),
}
_AWAITED = {
    "roll": "a roll",
    "draw": "a card to be drawn",
    "trade": "the keepers to trade or move",
    "move": "the keepers to move",
    "act": "the keepers to fight, taunt or lead",
    "fight": "a fighter",
    "keep": "a card to keep",
    "put-back": "a card to put back",
}
