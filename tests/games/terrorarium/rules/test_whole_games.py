"""What holds at every moment of every game, with the standard cards and with a family's own."""

import json
from collections import Counter
from contextlib import suppress
from copy import copy
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.games.terrorarium.rules import moves, words
from companion.games.terrorarium.rules.bots.players import CarefulBot, HerdingBot, RandomBot
from companion.games.terrorarium.rules.cards import DIFFICULTIES, CardFile, Cards, standard_cards
from companion.games.terrorarium.rules.chance import by_chance
from companion.games.terrorarium.rules.effects import EQUIPMENT_WORDS, EVENT_WORDS, GADGET_WORDS
from companion.games.terrorarium.rules.reducer import legal_moves, reduce, replay, start
from companion.games.terrorarium.rules.rulebook import RULES, IllegalMove
from companion.games.terrorarium.rules.state import Setup

SEEDED = settings(max_examples=25, derandomize=True, deadline=None, database=None)


def all_cards(state):
    places = {deck: Counter(state.decks[deck] + state.discards[deck]) for deck in state.decks}
    places["monster"].update(monster for here in state.monsters.values() for monster in here)
    places["monster"].update(step.card for step in state.agenda if step.kind == "place-monster")
    places["equipment"].update(card for keeper in state.keepers.values() for card in keeper.hand)
    places["equipment"].update(step.card for step in state.agenda if step.kind == "put-back")
    places["event"].update([state.event] if state.event else [])
    return places


def checked_game(setup, choose, random):
    state = opening = start(setup)
    cards, log, hopeless = all_cards(opening), [], False
    while not state.outcome:
        assert any(legal_moves(state)) and words.prompt(state)
        hopeless |= state.is_hopeless()
        move = by_chance(state, random) or choose(state)
        before, snapshot = state, copy(state)
        state, happened = reduce(state, move)
        log.append(move)
        assert before == snapshot
        assert min(state.tourists) >= 0 and state.alive + state.eaten == opening.alive + state.arrived
        assert isinstance(move, moves.Concede) or all_cards(state) == cards
        assert all(len(keeper.hand) <= 3 for keeper in state.keepers.values())
        assert state.round <= 21
        assert all(words.tell(setup.cards, one).rule in RULES for one in happened)
    assert not (hopeless and state.outcome == "won")
    stored = json.loads(json.dumps([setup.to_json(), [moves.move_to_json(move) for move in log]]))
    assert replay(Setup.from_json(stored[0]), map(moves.move_from_json, stored[1])) == state
    return state


def team(cards, players, difficulty, random):
    return Setup.of(cards, tuple(random.sample(list(cards.characters), players)), difficulty)


@pytest.mark.parametrize("players", range(2, 6))
@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_the_standard_game(players, difficulty):
    random = Random(f"{players}{difficulty}")
    for bot in (RandomBot(random), RandomBot(random), CarefulBot(), HerdingBot()):
        checked_game(team(standard_cards(), players, difficulty, random), bot.choose, random)


def test_a_new_careful_bot_can_take_over_at_any_choice():
    random = Random(1)
    for players in range(2, 6):
        setup = team(standard_cards(), players, "normal", random)
        checked_game(
            setup, lambda state: random.choice([RandomBot(random), CarefulBot()]).choose(state), random
        )


def effects(vocabulary, left_out=()):
    def with_amount(word):
        amounts = [n for n in vocabulary[word].amounts or [1] if n]
        return st.tuples(st.just(word), st.sampled_from(amounts))

    word = st.sampled_from([word for word in vocabulary if word not in left_out])
    return st.lists(word.flatmap(with_amount), min_size=1, max_size=3).map(dict)


@SEEDED
@given(
    st.lists(effects(EVENT_WORDS), min_size=1, max_size=6),
    st.lists(effects(EQUIPMENT_WORDS, (*GADGET_WORDS, "one-use")), max_size=5),
    st.integers(0, 1000),
)
def test_any_cards_that_pass_the_check(events, equipment, seed):
    def entries(kind):
        return [{"name": f"Card {n}", "effects": words} for n, words in enumerate(kind)]

    standard = standard_cards()
    own = Cards.of(CardFile.model_validate({"event": entries(events), "equipment": entries(equipment)}))
    cards = Cards(standard.characters, standard.monsters, own.equipment, own.events)
    random = Random(seed)
    bot = random.choice([RandomBot(random), CarefulBot()])
    checked_game(team(cards, random.randint(2, 5), "normal", random), bot.choose, random)


@pytest.mark.parametrize("seed", range(4))
def test_the_rules_accept_the_listed_moves_and_no_others(seed):
    """The wrong moves are those that were right at some other moment, so they are near misses."""
    random = Random(seed)
    state, bot, seen = start(team(standard_cards(), 2 + seed, "easy", random)), CarefulBot(), {}
    while not state.outcome:
        legal = set() if state.step.dice > 2 else dict.fromkeys(legal_moves(state)).keys()
        for move in legal:
            seen.setdefault(type(move), []).append(move)
        tried = [random.choice(kind) for kind in seen.values() for _ in range(2)]
        for move in [*tried, *random.sample(list(legal), min(6, len(legal)))]:
            accepted = False
            with suppress(IllegalMove):
                accepted = bool(reduce(state, move))
            assert accepted == (move in legal), (move, state.step)
        state, _ = reduce(state, by_chance(state, random) or bot.choose(state))


def test_games_go_on_after_the_table_overrules():
    random = Random(5)

    def meddle(state):
        if state.battle or any(step.space for step in state.agenda) or random.random() > 0.2:
            return RandomBot(random).choose(state)
        return moves.Arrange(
            tuple((name, random.randint(1, 4)) for name in state.on_board()),
            tuple(
                (name, random.randint(1, 9)) for here in state.monsters.values() for name in here[1:] or here
            ),
            tuple((space, count) for space, count in enumerate(state.tourists) if count),
        )

    for players in (2, 3, 4, 5, 5, 5):
        checked_game(team(standard_cards(), players, "easy", random), meddle, random)
