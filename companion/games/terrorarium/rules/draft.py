"""The copy of a state on which one move is worked out, with the small changes that all rules share."""

from .state import GROUP, Ending, Happened, State, Step, plus, without


class Draft:
    def __init__(self, before: State) -> None:
        self.state = object.__new__(State)
        self.state.__dict__ = before.__dict__.copy()  # a fifth of the time of copy.copy, on every move
        self.happened: list[Happened] = []

    def note(self, happened: Happened) -> None:
        self.happened.append(happened)

    def next(self, *steps: Step) -> None:
        """Puts `steps` ahead of all that is still to do."""
        self.state.agenda = steps + self.state.agenda

    def finish_step(self) -> Step:
        step = self.state.agenda[0]
        self.state.agenda = self.state.agenda[1:]
        return step

    def end(self, outcome: Ending) -> None:
        self.state.outcome = outcome
        self.note(Happened(outcome, to=self.state.setup.level.to_save, count=self.state.alive))

    def put_keeper(self, name: str, space: int, back_in: int = 0) -> None:
        keepers = self.state.keepers
        self.state.keepers = {**keepers, name: keepers[name]._replace(space=space, back_in=back_in)}

    def set_hand(self, name: str, hand: tuple[str, ...]) -> None:
        keepers = self.state.keepers
        self.state.keepers = {**keepers, name: keepers[name]._replace(hand=hand)}

    def shuffle_in(self, deck: str, *cards: str) -> None:
        self.state.decks = {**self.state.decks, deck: plus(self.state.decks[deck], *cards)}

    def discard(self, deck: str, card: str) -> None:
        self.state.discards = {**self.state.discards, deck: plus(self.state.discards[deck], card)}

    def spend(self, keeper: str, card: str) -> None:
        self.set_hand(keeper, without(self.state.keepers[keeper].hand, card))
        self.discard("equipment", card)
        self.note(Happened("spent", keeper, card))

    def add_tourists(self, space: int, count: int) -> None:
        tourists = self.state.tourists
        self.state.tourists = (*tourists[:space], tourists[space] + count, *tourists[space + 1 :])

    def move_tourists(self, space: int, to: int, count: int) -> None:
        self.add_tourists(space, -count)
        self.add_tourists(to, count)

    def lose_tourists(self, how: Happened) -> None:
        self.add_tourists(how.space, -how.count)
        self.state.eaten += how.count
        self.note(how)
        if not self.state.alive:
            self.end("too-few-tourists")

    def add_monster(self, monster: str, space: int) -> None:
        monsters = self.state.monsters
        self.state.monsters = {**monsters, space: plus(monsters.get(space, ()), monster)}

    def remove_monster(self, monster: str, space: int) -> None:
        monsters = dict(self.state.monsters)
        if left := without(monsters.pop(space), monster):
            monsters[space] = left
        self.state.monsters = monsters

    def cage(self, monster: str, space: int, team: list[str]) -> None:
        self.remove_monster(monster, space)
        self.discard("monster", monster)
        if space not in self.state.monsters:
            self.reward(team, self.state.tourists[space], space)

    def reward(self, team: list[str], saved: int, space: int) -> None:
        if groups := saved // GROUP:
            self.note(Happened("saved", space=space, count=groups))
            self.draw_equipment(team, groups)

    def draw_equipment(self, keepers: list[str], cards: int) -> None:
        self.next(*(Step("equip", name, deck="equipment") for name in keepers for _ in range(cards)))
