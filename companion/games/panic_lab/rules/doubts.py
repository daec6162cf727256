"""Why a round cannot be called, or a payer cannot be named. Pure."""

from collections.abc import Iterator, Sequence

from .chase import AMOEBAS, ROOMS
from .reasons import Doubt, Trouble
from .rounds import SURE, Claim, Round, Stop, Unseen, Veil
from .stories import STAY_S, StopReading, Story

_ARRIVING_S = 0.15  # guessed: before it lands, a hand hides whatever lies on its tile
_VISIT_S = 0.7  # guessed: a hand needs this long to come, to stay and to go again, all out of sight

_TROUBLES = {Veil.LARGE: Trouble.HEAD, Veil.LOST: Trouble.LOST, Veil.BLUR: Trouble.BLURRED}


def unseen_claims(
    round_: Round, claims: Sequence[Claim], answer: int | None
) -> Iterator[tuple[Doubt, float]]:
    """Each way in which the answer could have been claimed unseen before it was seen to be, with its chance."""
    if round_.upset:
        yield Doubt.of(round_.upset), 1
    first = next((claim.stop for claim in claims if claim.right), None)
    for unseen in round_.unseen:
        if answer in unseen.tiles and _may_hide_a_claim(unseen, round_, first):
            yield Doubt.of(_TROUBLES.get(unseen.veil, Trouble.UNFOUND_ON_ANSWER)), unseen.chance


def _may_hide_a_claim(unseen: Unseen, round_: Round, first: Stop | None) -> bool:
    since = max(unseen.since, round_.rolled_at)
    if first and unseen.until >= first.moving_at - _ARRIVING_S:  # that hand may lie on another
        return first.moving_at > since or (unseen.veil in _TROUBLES and first.landed_at - since > _ARRIVING_S)
    # Who claims keeps their hand down, so a head that left the answer bare again did not hide a winner.
    if first and unseen.veil is Veil.LARGE:
        return False
    return min(unseen.until, round_.ended_at) - since > (_VISIT_S if unseen.veil in _TROUBLES else STAY_S)


def unseen_payer(round_: Round, answer: int | None) -> Doubt | None:
    """Something like a hand that lay on a wrong tile for as long as a claim takes."""
    for unseen in round_.unseen:
        tile = round_.ring[unseen.tiles[0]].tile if unseen.tiles[0] < len(round_.ring) else None
        wrong = tile in (*AMOEBAS, *ROOMS) and answer not in unseen.tiles and unseen.veil not in _TROUBLES
        stayed = (
            unseen.since > round_.rolled_at and min(unseen.until, round_.ended_at) - unseen.since > STAY_S
        )
        if wrong and stayed and unseen.chance > 1 - SURE:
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
