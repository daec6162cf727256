"""A whole long weekend in a real browser: how many taps it takes, that none counts twice, and that all is in view."""

import json
from random import Random

import pytest
from playwright.sync_api import expect

from companion.games.terrorarium.records.history import LoggedWeek
from companion.games.terrorarium.rules.bots.players import CarefulBot
from companion.games.terrorarium.rules.helping import Help
from companion.games.terrorarium.rules.moves import (
    DiceRoll,
    Fight,
    Give,
    Lead,
    Sacrifice,
    Taunt,
    Tell,
    Use,
    Walk,
    move_to_json,
)
from companion.games.terrorarium.rules.odds import action_under_way, results, sensible_fights
from companion.games.terrorarium.rules.reducer import reduce, start
from companion.games.terrorarium.web import offers
from tests.tapping import Finger

TEAM = ("Ranger Rosa", "Zippy Zara", "Guide Gus")
SCREENS = [(1024, 768), (768, 1024), (1366, 768)]
OVERFLOW = (
    "[document.documentElement.scrollWidth - innerWidth, document.documentElement.scrollHeight - innerHeight]"
)


class Family:
    """Decides as the careful bot does, and counts its taps. Each comes twice, the second after the page has changed.

    `meant` is the same game with every choice made once, and no page.
    """

    def __init__(self, finger, meant):
        self.finger, self.page, self.meant, self.taps = finger, finger.page, meant, 0
        self.bot, self.dice = CarefulBot(), Random(1)

    def tap(self, selector):
        self.finger.tap(self.page.locator(selector).first, self.shown)
        self.taps += 1

    def shown(self):
        expect(self.page.locator("#play")).to_have_attribute("data-version", str(self.meant.version))

    def play(self):
        while True:
            state, version = self.meant.state, self.meant.version
            for width, height in SCREENS:
                self.page.set_viewport_size({"width": width, "height": height})
                assert self.page.evaluate(OVERFLOW) == [0, 0], (width, version)
            if state.outcome:
                return
            if action := action_under_way(state):
                self.meant.play(Tell(result := self.result_of(state, action)))
                self.tap(f'[data-result="{result}"]')
            elif state.step.sides:
                self.roll([each.step for each in self.meant.rolls_awaited()])
            else:
                self.choose(state)

    def result_of(self, state, action):
        chances = results(state, action)
        return self.dice.choices(list(chances), list(map(float, chances.values())))[0]

    def roll(self, steps):
        values = [self.dice.randint(1, step.sides) for step in steps for _ in range(step.dice)]
        left = values
        while left:
            count = 1 + self.page.locator(".pairs").count()
            now, left = left[:count], left[count:]
            if not left:
                self.meant.play(dice=values)
            self.tap(f'[data-dice="{" ".join(map(str, now))}"]')

    def choose(self, state):
        move = self.bot.choose(state)
        if fights := [
            f for f in sensible_fights(state) if isinstance(move, Fight) and f.keeper == move.keeper
        ]:
            move = move if move in fights else fights[0]
        if isinstance(move, Walk):  # they walk in the order in which the page asks
            asked = self.page.locator('[data-keeper][aria-pressed="true"]').get_attribute("data-keeper")
            move = Walk(asked, self.bot.job_of(asked).space)
        offer = f"[data-move='{json.dumps(move_to_json(move), separators=(',', ':'))}']"
        if isinstance(move, Give | Sacrifice | Use):
            self.tap("text=Trade or play a card")
            for answer in offers.offer(state, move)["way"]:
                button = f'#trades button:has(.words:text-is("{answer["label"]}"))'
                if not self.page.locator(offer).count() and self.page.locator(button).count():
                    self.tap(button)
        elif not self.page.locator(offer).count():
            self.tap(f'[data-keeper="{move.keeper}"]')
        if (
            self.meant.help is Help.CARDS
            and isinstance(move, Fight | Taunt | Lead)
            and len(results(state, move)) > 1
        ):
            self.meant.play(move, Tell(result := self.result_of(state, move)))
            offer += f' + * [data-result="{result}"]'
        else:
            self.meant.play(move)
        self.tap(offer)


def taps_one_at_a_time(session):
    """With a tap for each die, each card and each choice, and none to change keeper."""
    state, taps = start(session.state.setup), 0
    for move in (move for turn in session.turns for move in turn.moves):
        if isinstance(move, DiceRoll | Tell):
            taps += state.step.dice + (isinstance(move, Tell) and state.step.kind != "lead")
        else:
            taps += 1 + 2 * isinstance(move, Give | Sacrifice | Use)
        state, _ = reduce(state, move)
    return taps


@pytest.mark.parametrize("dice", ["The app rolls and deals", "Our dice, the app's cards"])
def test_a_long_weekend_of_double_taps_ends_as_meant_in_few_taps_and_never_scrolls(
    page, serve, monkeypatch, dice
):
    monkeypatch.setattr("companion.games.terrorarium.records.history.randbits", lambda _: 1)
    server, finger = serve(), Finger(page)
    page.goto(f"{server.url}terrorarium/")
    expect(page.get_by_role("radio", name="A long weekend")).to_be_checked()
    for name in TEAM:
        finger.tap(page.get_by_role("checkbox", name=name))
    page.get_by_label("Dice and cards").select_option(label=dice)
    finger.tap(page.get_by_role("button", name="Open the park"), expect(page.locator("#play")).to_be_visible)
    session = server.pages["terrorarium"].session
    meant = LoggedWeek.start(server.table.records, session.state.setup, 1, session.help)
    family = Family(finger, meant)
    family.play()

    finger.rest()
    assert (session.state, session.version) == (meant.state, meant.version)
    expect(page.locator(".toast, dialog")).to_have_count(0)
    print(f"{dice}: {family.taps} taps, against {taps_one_at_a_time(session)} one at a time")
    assert session.state.round == 9
    most = 9 * (2 * len(TEAM) + 1) if dice.startswith("The app") else taps_one_at_a_time(session) / 2
    assert family.taps <= most
