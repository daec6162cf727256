"""Why a round cannot be called, or a payer cannot be named, in words. Pure."""

from collections.abc import Sequence

from companion.phrases import listed
from .chase import AMOEBAS, ROOMS
from .rounds import Claim, Doubt, DoubtCause, Round, Stop, Veil
from .stories import RIGHT_STAY_S, TICK_S, WRONG_STAY_S, StopReading, Story
from .words import tile_in_words

_ARRIVING_S = 0.15  # before it lands, a hand hides whatever lies on its tile

_VEILED = {
    Veil.SMALL: (DoubtCause.HIDDEN, "Something lay on the answer, and the camera could not make out a hand."),
    Veil.FINGER: (DoubtCause.HIDDEN, "A finger may have lain on the answer, but no hand was made out there."),
    Veil.LARGE: (
        DoubtCause.HIDDEN,
        "A head or an arm hid the answer, and a hand may have lain there unseen.",
    ),
    Veil.PALM: (
        DoubtCause.HIDDEN,
        "A hand or an arm hid the answer, and a finger may have lain under it.",
    ),
    Veil.LOST: (
        DoubtCause.SIGHT,
        "The camera lost sight of the table during the round. Keep it steady, and the light on.",
    ),
}


def unseen_claim(round_: Round, claims: Sequence[Claim], answer: int | None) -> Doubt | None:
    """Whether a claim could have been made on the answer unseen, before the first that was seen.

    Who claims keeps their hand down, so a head that left the answer bare again did not hide a winner.
    """
    if round_.blind:
        return Doubt(DoubtCause.SIGHT, (), round_.blind)
    first = next((claim.stop for claim in claims if claim.right), None)
    meant = any(stop.tiles[0] == answer for stop in round_.stops)
    for unseen in (unseen for unseen in round_.unseen if answer in unseen.tiles):
        since = max(unseen.since, round_.rolled_at)
        before_s = min(unseen.until, first.moving_at if first else round_.ended_at) - since
        if unseen.veil is Veil.PALM:
            matters = not (first or meant) and before_s > WRONG_STAY_S
        elif first and unseen.until >= first.moving_at - _ARRIVING_S:  # that hand may lie on another
            lost_s = min(unseen.until, first.landed_at) - since if unseen.veil is Veil.LOST else 0
            matters = before_s > TICK_S or lost_s > _ARRIVING_S
        elif unseen.veil in (Veil.SMALL, Veil.FINGER):
            matters = before_s > RIGHT_STAY_S
        else:  # a hand needs time to come and to go, as well as to stay
            matters = before_s > WRONG_STAY_S and not (first and unseen.veil is Veil.LARGE)
        if matters:
            cause, reason = _VEILED[unseen.veil]
            return Doubt(cause, (), reason)
    return None


def unseen_payer(round_: Round, answer: int | None) -> Doubt | None:
    """Something like a finger that lay on a wrong tile for as long as a claim takes."""
    for unseen in round_.unseen:
        tile = round_.ring[unseen.tiles[0]].tile if unseen.tiles[0] < len(round_.ring) else None
        lay_s = min(unseen.until, round_.ended_at) - unseen.since
        wrong = tile in (*AMOEBAS, *ROOMS) and answer not in unseen.tiles
        if wrong and unseen.veil is Veil.FINGER and unseen.since > round_.rolled_at and lay_s > WRONG_STAY_S:
            reason = f"Something lay on {tile_in_words(tile)}, and the camera could not make out a hand."
            return Doubt(DoubtCause.HIDDEN, (), reason)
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
    return _in_words(*min(differing, key=lambda each: id(each[0]) not in at_stake))


def _in_words(stop: Stop, one: StopReading | None, other: StopReading | None) -> Doubt:
    players = stop.players[:1]
    hand = f"{players[0]}'s hand" if players else "A hand"
    if one and other and one.player != other.player:
        names = tuple(name for name in stop.players if name in (one.player, other.player))
        between = f"A hand came from between {listed(names)}."
        nobody = f"A hand may be {names[0]}'s, or that of somebody with no seat."
        return Doubt(DoubtCause.OWNER, names, between if len(names) > 1 else nobody)
    if one and other and one.down != other.down:
        return Doubt(DoubtCause.HOVER, players, f"{hand} may not have touched.")
    if one and other and one.tile != other.tile:
        where = "at the edge of a tile" if None in (one.tile, other.tile) else "between two tiles"
        return Doubt(DoubtCause.TILE, players, f"{hand} lay {where}.")
    return Doubt(DoubtCause.STAY, players, f"{hand} may not have stayed long enough.")
