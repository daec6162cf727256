"""A day of Terrorarium on film, followed on the page in a real browser."""

from dataclasses import replace
from random import Random

from playwright.sync_api import expect

from companion.games.terrorarium.rules.board import steps_from
from companion.games.terrorarium.rules.bots.players import CarefulBot
from companion.games.terrorarium.rules.chance import by_chance
from companion.games.terrorarium.rules.helping import forced_move
from companion.games.terrorarium.rules.moves import DiceRoll, Draw, Walk, move_to_json
from companion.games.terrorarium.rules.reducer import reduce
from companion.games.terrorarium.rules.sums import speed
from companion.games.terrorarium.simulated.film import BoardFilm
from companion.games.terrorarium.simulated.table import OVER_THE_BOARD, BoardTable, markers_for
from companion.simulation.scene import Scene
from tests.reel import Reel

MATCHES = "The table matches the game."


class Family:
    """Plays on the table, and touches the page only for choices that no marker shows."""

    def __init__(self, page, server, reel, pieces):
        self.page, self.url, self.reel = page, server.url, reel
        self.session = server.pages["terrorarium"].session
        self.film = BoardFilm(BoardTable(pieces, 1, Scene(replace(OVER_THE_BOARD, size=(1280, 720)))), fps=6)
        self.film.table.lay_out(markers_for(self.session.state))
        self.remarks = page.locator("#remarks")
        self.watch(self.film.wait())

    def watch(self, frames):
        self.reel.play(frames)
        self.reel.play(self.film.wait(0.3))  # once these are taken, the others have been looked at

    def play(self, move):
        state, turns = self.session.state, len(self.session.turns)
        is_walk = isinstance(move, Walk) and move.to != state.keepers[move.keeper].space
        if not (is_walk or isinstance(move, DiceRoll | Draw)):
            tap = {"version": self.session.version, "move": move_to_json(move)}
            assert self.page.request.post(f"{self.url}terrorarium/api/play", data=tap).ok
        self.watch(self.film.play(state, move))
        if any(forced_after(state, move)):
            self.watch(self.film.lay_out(markers_for(self.session.state)))
        made = [in_order(made) for turn in self.session.turns[turns:] for made in turn.moves]
        assert made == [in_order(move), *forced_after(state, move)]

    def show(self, state, piece, instead_of, on):
        markers = markers_for(state)
        markers[instead_of].remove(piece)
        markers[on].append(piece)
        self.watch(self.film.lay_out(markers))

    def walk_too_far(self):
        state = self.session.state
        here, pace = state.keepers["big-bruno"].space, speed(state, "big-bruno")
        far = next(space for space, steps in steps_from(here).items() if steps == pace + 1)
        self.show(state, "avatar:big-bruno", here, far)
        expect(self.remarks).to_contain_text(f"That is {pace + 1} steps, and Big Bruno's speed is {pace}.")
        # The marker, its space, and a line.
        expect(self.page.locator("#camera polygon.fault")).to_have_count(3)
        assert self.session.state is state
        self.watch(self.film.lay_out(markers_for(state)))
        expect(self.remarks).to_have_text(MATCHES)

    def forget_a_monster(self, rune, roamed):
        self.watch(self.film.throw("rune", rune.values))
        state = self.session.state
        self.show(state, f"monster:{roamed.card}", roamed.to, roamed.space)
        name = state.setup.cards.monsters[roamed.card].name
        expect(self.remarks.get_by_role("listitem")).to_have_text(
            [f"{name} belongs on {roamed.to}, and is on {roamed.space}."]
        )
        self.page.get_by_role("button", name="The table is right").click()
        expect(self.remarks).to_have_text(MATCHES)
        assert roamed.card in self.session.state.monsters[roamed.space]


def forced_after(state, move):
    while move := forced_move(state := reduce(state, move)[0]):
        yield move


def in_order(move):
    return DiceRoll(tuple(sorted(move.values))) if isinstance(move, DiceRoll) else move


def test_a_day_is_followed_past_an_illegal_move_and_a_forgotten_monster(page, serve, terrorarium_pieces):
    reel = Reel()
    server = serve(reel)
    page.goto(f"{server.url}terrorarium/")
    page.get_by_role("radio", name="Hard").check()
    page.get_by_role("radio", name="The whole week").check()
    page.get_by_label("Dice and cards").select_option(label="Our dice and cards")
    for name in ("Ranger Rosa", "Big Bruno"):
        page.get_by_role("checkbox", name=name).check()
    page.get_by_role("button", name="Open the park").click()
    expect(page.locator("#prompt")).to_contain_text("Roll the d20 to place")
    family, luck, bot = Family(page, server, reel, terrorarium_pieces), Random(5), CarefulBot()

    caught = set()
    while (state := family.session.state).round <= 3:
        move = by_chance(state, luck) or bot.choose(state)
        roamed = next((what for what in reduce(state, move)[1] if what.kind == "roamed"), None)
        if state.step.kind == "trade" and "walk" not in caught:
            family.walk_too_far()
            caught.add("walk")
        if state.step.kind == "rune" and roamed and "monster" not in caught:
            family.forget_a_monster(move, roamed)
            caught.add("monster")
        else:
            family.play(move)

    assert caught == {"walk", "monster"}
    expect(family.remarks).to_have_text(MATCHES)
    expect(page.locator("#tally")).to_contain_text("Round 4")
    events = [entry.event for entry in server.table.records.entries(family.session.game)[1:]]
    by_camera = {move["do"] for event in events if event["by"] == "camera" for move in event["moves"]}
    by_hand = {move["do"] for event in events if event["by"] != "camera" for move in event["moves"]}
    assert by_camera >= {"roll", "draw", "walk"}
    assert not by_hand & {"roll", "draw"}
