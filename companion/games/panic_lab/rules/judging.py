"""From the stops that the camera saw to a ruling. Pure, so that a corrected round can be judged again.

It rules on every story of the round, and settles the winner and each payer by the chance of those that agree.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from companion.phrases import listed
from .chase import Chase, sure_chase
from .doubts import doubt_between, unseen_claim, unseen_payer
from .rounds import SURE, Claim, Doubt, DoubtCause, Round, Ruling, Stop, Verdict
from .stories import MIN_LEAD_S, TICK_S, Story, in_order, stories_of

_Told = Sequence[tuple[Story, Ruling]]
"""Stories with their rulings, the likeliest first."""

_NOBODY_RIGHT = "No hand was on the right tile."


def judge(round_: Round, handicaps_ms: Mapping[str, int] | None = None) -> Ruling:
    """Rules on a round. A player's handicap is added to their landing."""
    if round_.roll is None:
        return _unclear(Doubt(DoubtCause.DICE, (), round_.unread or "The dice could not be read."))
    if (chase := _chase_of(round_)) is None:
        return _unclear(
            Doubt(DoubtCause.RING, (), "The tiles in view do not fix the answer. Check the ring.")
        )
    by_outcome: dict[tuple[str | None, bool], list[tuple[Story, Ruling]]] = {}
    for story in stories_of(round_, chase.index):
        ruling = _rule(story.claims, chase, handicaps_ms or {})
        by_outcome.setdefault((ruling.winner, bool(ruling.tied)), []).append((story, ruling))
    agreeing, *rivals = sorted(by_outcome.values(), key=_chance, reverse=True)
    (story, ruling), stops = agreeing[0], in_order(round_.stops)
    if doubt := unseen_claim(round_, ruling.claims, chase.index):
        return _unclear(doubt, ruling)
    if _chance(agreeing) < SURE:
        return _unclear(doubt_between(story, rivals[0][0][0], stops), ruling)
    ruling = _with_sure_payers(agreeing, stops)
    if doubt := unseen_payer(round_, chase.index):
        return replace(ruling, reason=f"{ruling.reason} {doubt.reason}", doubts=(*ruling.doubts, doubt))
    return ruling


def likely_claims(round_: Round) -> tuple[Claim, ...]:
    """Those of the likeliest story."""
    chase = _chase_of(round_)
    return stories_of(round_, chase.index)[0].claims if chase else ()


def _chase_of(round_: Round) -> Chase | None:
    return sure_chase([place.tile for place in round_.ring], round_.roll) if round_.roll else None


def _chance(told: _Told) -> float:
    return sum(story.chance for story, _ in told)


def _unclear(doubt: Doubt, likeliest: Ruling | None = None) -> Ruling:
    chase, claims = (likeliest.chase, likeliest.claims) if likeliest else (None, ())
    return Ruling(Verdict.UNCLEAR, doubt.reason, chase, claims, doubts=(doubt,))


def _with_sure_payers(told: _Told, stops: Sequence[Stop]) -> Ruling:
    """The likeliest of some rulings that agree on the winner, without the payers on whom they do not."""
    ruling, total, doubts = told[0][1], _chance(told), dict[str, Doubt]()
    for player in dict.fromkeys(player for _, each in told for player in each.payers):
        pays = [(story, each) for story, each in told if player in each.payers]
        if 1 - SURE < _chance(pays) / total < SURE:
            spared = next(story for story, each in told if player not in each.payers)
            doubts[player] = replace(doubt_between(pays[0][0], spared, stops, player), players=(player,))
    likely = [each for story, each in told if each is ruling or story.chance / total > 1 - SURE]
    tied = tuple(dict.fromkeys(player for each in likely for player in each.tied))
    claims = tuple(c for c in ruling.claims if c.player not in doubts or (c.right and c.player in tied))
    if ruling.verdict is Verdict.NO_CLAIM and doubts:
        ruling = replace(ruling, verdict=Verdict.NOBODY_RIGHT, reason=_NOBODY_RIGHT)
    reason = " ".join(dict.fromkeys([ruling.reason, *(doubt.reason for doubt in doubts.values())]))
    return replace(ruling, reason=reason, claims=claims, tied=tied, doubts=tuple(doubts.values()))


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
        names = [c.player if len(c.stop.likely_players) < 2 else f"either {c.stop.whose}" for c in close]
        reason = f"{listed(names)} landed too close together for the camera to tell."
        return Ruling(Verdict.TOO_CLOSE, reason, chase, claims, tied=tuple(claim.player for claim in close))
    second = later[0]
    rival = " or ".join(name for name in second.stop.likely_players if name != first.player) or second.player
    if not timed_later(second):
        return Ruling(Verdict.WON, f"{first.player}'s hand lay under {rival}'s.", chase, claims, first.player)
    margin_ms = round(1000 * lead_s(second))
    counting = ", counting handicaps" if delay(first) != delay(second) else ""
    reason = f"{first.player} landed {margin_ms} ms before {rival}{counting}."
    return Ruling(Verdict.WON, reason, chase, claims, first.player, margin_ms)
