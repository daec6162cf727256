"""Why a round cannot be called, or a payer cannot be named. Pure."""

from collections.abc import Iterator, Sequence

from .chase import AMOEBAS, ROOMS
from .reasons import Doubt, Trouble
from .rounds import SURE, Claim, Round, Stop, Unseen, Veil
from .stories import STAY_S, StopReading, Story

# All guessed. A hand's own blur and shadow reach its tile this long before it does.
_ARRIVING_S = 0.09
_VISIT_S = 0.8  # a hand needs this long to come, to stay and to go again, all out of sight
_LESS_LIKELY = 0.08  # a veil that fits a claim badly counts for this share of its chance

_TROUBLES = {
    Veil.LARGE: Trouble.HEAD,
    Veil.EDGE: Trouble.HEAD,
    Veil.PALM: Trouble.HEAD,
    Veil.LOST: Trouble.LOST,
    Veil.BLUR: Trouble.BLURRED,
}


def unseen_claims(
    round_: Round, claims: Sequence[Claim], answer: int | None
) -> Iterator[tuple[Doubt, float]]:
    """Each way in which the answer could have been claimed unseen before it was seen to be, with its chance."""
    if round_.upset:
        yield Doubt.of(round_.upset), 1
    first = next((claim.stop for claim in claims if claim.right), None)
    chances: dict[Trouble, float] = {}
    for unseen in round_.unseen:
        if answer in unseen.tiles and not _is_a_stop(unseen, round_, answer, first):
            trouble = _TROUBLES.get(unseen.veil, Trouble.UNFOUND_ON_ANSWER)
            chance = unseen.chance * _fit_to_a_claim(unseen, round_, first)
            chances[trouble] = max(chances.get(trouble, 0), chance)
    yield from ((Doubt.of(trouble), chance) for trouble, chance in chances.items())


def _is_a_stop(unseen: Unseen, round_: Round, answer: int | None, first: Stop | None) -> bool:
    """Whether what followed hands hid is in the stories already. One that was lost as it landed is not."""
    if unseen.veil is not Veil.PALM:
        return False
    if first is None:
        return any(stop.tiles[0] == answer for stop in round_.stops)
    there = any(stop.moving_at - _ARRIVING_S < unseen.since < stop.still_at for stop in round_.stops)
    return there or unseen.until < first.moving_at


def _fit_to_a_claim(unseen: Unseen, round_: Round, first: Stop | None) -> float:
    """From 0 to 1, for a claim before the `first` that was seen."""
    since = max(unseen.since, round_.rolled_at)
    if first and unseen.veil is Veil.EDGE:  # a winner leans over the answer as their hand comes
        return 0
    if first and unseen.until >= first.moving_at:  # that hand may lie on another
        blind = unseen.veil in (Veil.LOST, Veil.BLUR)
        ahead_s = (first.landed_at if blind else first.moving_at) - since
        if ahead_s <= (-_ARRIVING_S / 2 if unseen.veil is Veil.ARM else 0):
            return 0
        return 1 if ahead_s > _ARRIVING_S or unseen.veil is Veil.ARM else _LESS_LIKELY
    if min(unseen.until, round_.ended_at) - since < (_VISIT_S if unseen.veil in _TROUBLES else STAY_S):
        return 0
    # Who claims keeps their hand down, so what left the answer bare again for another was hardly a winner.
    return _LESS_LIKELY if first and unseen.veil in (Veil.LARGE, Veil.SMALL) else 1


def unseen_payer(round_: Round, answer: int | None) -> Doubt | None:
    """Something like a hand that lay on a wrong tile for as long as a claim takes."""
    claimed = {stop.tiles[0] for stop in round_.stops}
    for unseen in (
        each
        for each in round_.unseen
        if each.veil in (Veil.FINGER, Veil.SMALL, Veil.ARM) and each.chance > 1 - SURE
    ):
        (place,) = unseen.tiles
        wrong = round_.ring[place].tile in (*AMOEBAS, *ROOMS) and place != answer and place not in claimed
        if wrong and round_.rolled_at < unseen.since < min(unseen.until, round_.ended_at) - STAY_S:
            return Doubt.of(Trouble.UNFOUND_ELSEWHERE)
    return None


def doubt_between(story: Story, rival: Story, stops: Sequence[Stop], player: str | None = None) -> Doubt:
    """What two stories read otherwise: in a player's claim if one is named, or else in the right claims."""
    deciding = [
        {(id(c.stop), c.player, c.right) for c in each.claims if (c.player == player if player else c.right)}
        for each in (story, rival)
    ]
    at_stake = {stop for stop, _, _ in deciding[0] ^ deciding[1]}
    differing = [
        each for each in zip(stops, story.readings, rival.readings, strict=True) if each[1] != each[2]
    ]
    return _difference(*min(differing, key=lambda each: id(each[0]) not in at_stake), player)


def _difference(stop: Stop, one: StopReading | None, other: StopReading | None, player: str | None) -> Doubt:
    players = (player,) if player else stop.players[:1]
    if one and other and one.player != other.player:
        names = tuple(name for name in stop.players if name in (one.player, other.player))
        if len(names) == 1:
            return Doubt.of(Trouble.NO_SEAT, (player,) if player else names)
        return Doubt.of(Trouble.OWNER, players) if player else Doubt.of(Trouble.TWO_SEATS, names)
    if one and other and one.down != other.down:
        return Doubt.of(Trouble.HOVER, players)
    if one and other and one.tile != other.tile:
        return Doubt.of(Trouble.TILE_EDGE if None in (one.tile, other.tile) else Trouble.TWO_TILES, players)
    return Doubt.of(Trouble.STAY, players)
