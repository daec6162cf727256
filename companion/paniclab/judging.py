"""From the stops that the camera saw to a ruling. Pure, so that a corrected round can be judged again.

It rules on every story of the round, and settles the winner and each payer by the chance of those that agree.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from companion.paniclab.readings import (
    MIN_LEAD_S,
    RIGHT_STAY_S,
    TICK_S,
    WRONG_STAY_S,
    Reading,
    Story,
    in_order,
    stories_of,
)
from companion.paniclab.rounds import Claim, Doubt, DoubtCause, Round, Ruling, Stop, Veil, Verdict
from companion.paniclab.rules import Chase, sure_chase
from companion.phrases import listed

SURE = 0.9  # a wrong verdict is taken to be nine times as bad as none
_ARRIVING_S = 0.15  # before it lands, a hand hides whatever lies on its tile

_VEILED = {
    Veil.SMALL: "Something lay on the answer, and the camera could not make out a hand.",
    Veil.LARGE: "A head or an arm hid the answer, and a hand may have lain there unseen.",
    Veil.LOST: "The camera lost sight of the table during the round. Keep it steady, and the light on.",
}


def judge(round_: Round, handicaps_ms: Mapping[str, int] | None = None) -> Ruling:
    """Rules on a round. A player's handicap is added to their landing."""
    if round_.roll is None:
        return _unclear(Doubt(DoubtCause.DICE, (), round_.unread or "The dice could not be read."))
    if (chase := _chase_of(round_)) is None:
        return _unclear(Doubt(DoubtCause.RING, (), "The tiles in view do not fix the answer. Check the ring."))
    told = [(story, _rule(story.claims, chase, handicaps_ms or {})) for story in stories_of(round_, chase.index)]
    chances = Counter[object]()
    for story, ruling in told:
        chances[_outcome(ruling)] += story.chance  # type: ignore[assignment]
    ((outcome, chance),) = chances.most_common(1)
    agreeing = [(story, ruling) for story, ruling in told if _outcome(ruling) == outcome]
    (best, ruling), stops = agreeing[0], in_order(round_.stops)
    if doubt := _blindness(round_, ruling, chase):
        return _unclear(doubt, ruling)
    if chance < SURE:
        rival = next(story for story, other in told if _outcome(other) != outcome)
        return _unclear(_doubt_between(best, rival, stops), ruling)
    return _with_sure_payers(ruling, agreeing, stops)


def first_right_claim(round_: Round) -> Claim | None:
    """On the likeliest story. It starts the round's last moments."""
    return next((claim for claim in likely_claims(round_) if claim.right), None)


def likely_claims(round_: Round) -> tuple[Claim, ...]:
    chase = _chase_of(round_)
    return stories_of(round_, chase.index)[0].claims if chase else ()


def _chase_of(round_: Round) -> Chase | None:
    return sure_chase([place.tile for place in round_.ring], round_.roll) if round_.roll else None


def _outcome(ruling: Ruling) -> object:
    return ruling.winner, ruling.verdict is Verdict.TOO_CLOSE


def _unclear(doubt: Doubt, likeliest: Ruling | None = None) -> Ruling:
    chase, claims = (likeliest.chase, likeliest.claims) if likeliest else (None, ())
    return Ruling(Verdict.UNCLEAR, doubt.reason, chase, claims, doubts=(doubt,))


def _blindness(round_: Round, ruling: Ruling, chase: Chase) -> Doubt | None:
    """Whether a claim could have been made on the answer unseen, before the first that was seen.

    Who claims keeps their hand down, so a head that left the answer bare again is taken to have hidden none.
    """
    if round_.blind:
        return Doubt(DoubtCause.SIGHT, (), round_.blind)
    right = [claim.stop for claim in ruling.claims if claim.right]
    first_at = min((stop.moving_at for stop in right), default=round_.ended_at)
    for unseen in (unseen for unseen in round_.unseen if chase.index in unseen.tiles):
        before_s = min(unseen.until, first_at) - max(unseen.since, round_.rolled_at)
        if right and unseen.until >= first_at - _ARRIVING_S:
            matters = before_s > (MIN_LEAD_S if unseen.veil is Veil.LOST else 0.02)
        elif unseen.veil is Veil.SMALL:
            matters = before_s > RIGHT_STAY_S
        else:  # a hand needs time to come and to go, as well as to stay
            matters = before_s > WRONG_STAY_S and not (right and unseen.veil is Veil.LARGE)
        if matters:
            return Doubt(DoubtCause.SIGHT if unseen.veil is Veil.LOST else DoubtCause.HIDDEN, (), _VEILED[unseen.veil])
    return None


def _with_sure_payers(ruling: Ruling, told: Sequence[tuple[Story, Ruling]], stops: Sequence[Stop]) -> Ruling:
    """`told` are the stories that agree on the winner, and the first is the ruling's own."""
    total, doubts = sum(story.chance for story, _ in told), []
    likely = [other for story, other in told if story.chance > (1 - SURE) * total]
    tied = tuple(dict.fromkeys(player for other in (ruling, *likely) for player in other.tied))
    for player in dict.fromkeys(player for _, other in told for player in other.payers):
        pays = [story for story, other in told if player in other.payers]
        if 1 - SURE < sum(story.chance for story in pays) / total < SURE:
            spared = next(story for story, other in told if player not in other.payers)
            doubts.append(replace(_doubt_between(pays[0], spared, stops, player), players=(player,)))
    in_doubt = {doubt.players[0] for doubt in doubts}
    claims = tuple(claim for claim in ruling.claims if claim.player not in in_doubt or claim.player in (ruling.winner, *tied))
    if ruling.verdict is Verdict.NO_CLAIM and doubts:
        ruling = replace(ruling, verdict=Verdict.NOBODY_RIGHT, reason=_NOBODY_RIGHT)
    reasons = dict.fromkeys([ruling.reason, *(doubt.reason for doubt in doubts)])
    return replace(ruling, reason=" ".join(reasons), claims=claims, tied=tied, doubts=tuple(doubts))


def _doubt_between(story: Story, rival: Story, stops: Sequence[Stop], player: str | None = None) -> Doubt:
    """The first stop that makes a claim in one story and not the same claim in the other."""
    claims = [
        {id(claim.stop): (claim.player, claim.right) for claim in each.claims if player in (None, claim.player)}
        for each in (story, rival)
    ]
    differing = [n for n, stop in enumerate(stops) if claims[0].get(id(stop)) != claims[1].get(id(stop))]
    deciding = [n for n in differing if any(each.get(id(stops[n]), ("", False))[1] for each in claims)]
    place = next(n for n in (*deciding, *range(len(stops))) if story.readings[n] != rival.readings[n]) if not player else next((n for n in differing if story.readings[n] != rival.readings[n]), differing[0])
    return _doubt(stops[place], story.readings[place], rival.readings[place])


def _doubt(stop: Stop, one: Reading | None, other: Reading | None) -> Doubt:
    whose = stop.players[0] if stop.players else "Somebody"
    if one and other and one.player != other.player:
        names = tuple(filter(None, (one.player, other.player)))
        between = f"A hand came from between {listed(names)}."
        nobody = f"A hand may be {names[0]}'s, or that of somebody with no seat."
        return Doubt(DoubtCause.OWNER, names, between if len(names) > 1 else nobody)
    if one and other and one.down != other.down:
        return Doubt(DoubtCause.HOVER, stop.players[:1], f"{whose}'s hand may not have touched.")
    if one and other and one.tile != other.tile:
        where = "at the edge of a tile" if None in (one.tile, other.tile) else "between two tiles"
        return Doubt(DoubtCause.TILE, stop.players[:1], f"{whose}'s hand lay {where}.")
    return Doubt(DoubtCause.STAY, stop.players[:1], f"{whose}'s hand may not have stayed long enough.")


_NOBODY_RIGHT = "No hand was on the right tile."


def _rule(claims: tuple[Claim, ...], chase: Chase, handicaps_ms: Mapping[str, int]) -> Ruling:
    def delay(claim: Claim) -> float:
        return handicaps_ms.get(claim.player, 0) / 1000

    right = sorted((claim for claim in claims if claim.right), key=lambda c: c.stop.landed_at + delay(c))
    if not claims:
        return Ruling(Verdict.NO_CLAIM, "Nobody claimed a tile.", chase)
    if not right:
        return Ruling(Verdict.NOBODY_RIGHT, _NOBODY_RIGHT, chase, claims)
    first, *later = right
    if not later:
        return Ruling(Verdict.WON, f"Only {first.player} found the right tile.", chase, claims, first.player)

    def lead_s(claim: Claim) -> float:
        return claim.stop.landed_at + delay(claim) - first.stop.landed_at - delay(first)

    def timed_later(claim: Claim) -> bool:
        return lead_s(claim) >= max(MIN_LEAD_S, claim.stop.landed_at - claim.stop.moving_at - TICK_S)

    def piled_later(claim: Claim) -> bool:
        return claim.stop.on_top and not first.stop.on_top and delay(claim) >= delay(first)

    close = [first, *(claim for claim in later if not (timed_later(claim) or piled_later(claim)))]
    if len(close) > 1:
        names = [c.player if len(c.stop.players) == 1 else f"either {c.stop.whose}" for c in close]
        reason = f"{listed(names)} landed too close together for the camera to tell."
        return Ruling(Verdict.TOO_CLOSE, reason, chase, claims, tied=tuple(claim.player for claim in close))
    second = later[0]
    rival = " or ".join(name for name in second.stop.players if name != first.player)
    if not timed_later(second):
        return Ruling(Verdict.WON, f"{first.player}'s hand lay under {rival}'s.", chase, claims, first.player)
    margin_ms = round(1000 * lead_s(second))
    counting = ", counting handicaps" if delay(first) != delay(second) else ""
    reason = f"{first.player} landed {margin_ms} ms before {rival}{counting}."
    return Ruling(Verdict.WON, reason, chase, claims, first.player, margin_ms)
