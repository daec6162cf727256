"""A recorded game, for the list of past games and for export."""

from collections import Counter

from companion.phrases import count_of
from companion.web.game_page import Chart, Summary
from ..records.history import LoggedWeek
from ..rules import words
from ..rules.cards import WEEK_DAYS
from ..rules.state import State, day_of


def _headline(state: State) -> str:
    tourists = count_of(state.alive, "tourist")
    headlines = {
        None: f"Round {state.round} of {state.setup.rounds}, with {tourists}"
        if state.round
        else "Being set up",
        "won": f"Won with {tourists}",
        "too-few-tourists": f"Lost in round {state.round}, with {tourists} left",
        "all-knocked-out": f"Lost in round {state.round}: every keeper was knocked out",
    }
    length = "" if state.setup.level.days == WEEK_DAYS else ", long weekend"
    return f"{headlines[state.outcome]} ({state.setup.difficulty}{length})"


def summary(session: LoggedWeek) -> Summary:
    state = session.state
    caged: Counter[str] = Counter()
    led: Counter[str] = Counter()
    lost: Counter[str] = Counter()
    day = ""
    for happened in session.happened():
        match happened.kind:
            case "round":
                day = f"Day {day_of(happened.count)}"
                lost[day] += 0
            case "caged" | "roped" | "darted":
                caged[happened.keeper] += 1
            case "led":
                led[happened.keeper] += happened.count
            case "ate" | "snatched" | "sacrificed":
                lost[day] += happened.count
    charts = [
        Chart("Monsters caged", {state.name_of(name): [caged[name]] for name in state.keepers}),
        Chart("Tourists led", {state.name_of(name): [led[name]] for name in state.keepers}),
        Chart("Tourists eaten", {day: [count] for day, count in lost.items()}),
    ]
    players = [state.name_of(name) for name in state.keepers]
    return Summary(_headline(state), players, bool(state.outcome), charts if state.round else ())


def rows(session: LoggedWeek) -> list[dict[str, object]]:
    cards, round_number = session.state.setup.cards, 0
    table: list[dict[str, object]] = []
    for happened in session.happened():
        round_number = happened.count if happened.kind == "round" else round_number
        table.append(
            {
                "round": round_number,
                "kind": happened.kind,
                "text": words.tell(cards, happened).text,
                "sums": "; ".join(words.working(cards, happened)),
            }
        )
    return table
