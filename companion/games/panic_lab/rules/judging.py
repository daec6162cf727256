"""From the stops that the camera saw to a ruling. Pure, so that a corrected round can be judged again.

It rules on every story of the round, and settles the winner and each payer by the chance of those that agree.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

from .chase import Chase, sure_chase
from .doubts import doubt_between, unseen_claims, unseen_payer
from .precedence import Precedence, precedence
from .reasons import Doubt, Ground, Trouble, Why
from .rounds import SURE, Claim, Round, Ruling, Stop, Verdict
from .stories import Story, end_after, in_order, stories_of

_Told = Sequence[tuple[Story, Ruling]]
"""Stories with their rulings, the likeliest first."""


def judge(round_: Round, handicaps_ms: Mapping[str, int] | None = None) -> Ruling:
    """Rules on a round. A player's handicap is added to their landing."""
    if round_.roll is None:
        return _unclear(Doubt.of(round_.upset or Trouble.DICE_UNREAD, quote=round_.unread or ""))
    if (chase := _chase_of(round_)) is None:
        return _unclear(Doubt.of(Trouble.RING_UNREAD))
    return replace(judge_on(round_, chase.index, handicaps_ms), chase=chase)


def judge_on(round_: Round, answer: int | None, handicaps_ms: Mapping[str, int] | None = None) -> Ruling:
    """The ruling if that place in the ring is the answer, whatever the dice say."""
    handicaps_s = _in_seconds(handicaps_ms)
    told = [
        (story, _rule(story.claims, round_, handicaps_s)) for story in stories_of(round_, answer, handicaps_s)
    ]
    by_outcome: dict[tuple[str | None, bool], list[tuple[Story, Ruling]]] = {}
    for story, ruling in told:
        by_outcome.setdefault((ruling.winner, bool(ruling.tied)), []).append((story, ruling))
    agreeing, *rivals = sorted(by_outcome.values(), key=_chance, reverse=True)
    if _chance(agreeing) < SURE and (close := _too_close_either_way(told)):
        agreeing = close
    (story, ruling), stops = agreeing[0], in_order(round_.stops)
    unseen = list(unseen_claims(round_, ruling.claims, answer))
    all_seen = math.prod(1 - chance for _, chance in unseen)
    if all_seen * _chance(agreeing) < SURE:
        if all_seen < _chance(agreeing):
            return _unclear(max(unseen, key=lambda each: each[1])[0], ruling.claims)
        return _unclear(doubt_between(story, rivals[0][0][0], stops), ruling.claims)
    ruling = _with_sure_payers(agreeing, stops)
    return replace(ruling, doubts=(*ruling.doubts, *filter(None, [unseen_payer(round_, answer)])))


def likely_claims(round_: Round, handicaps_ms: Mapping[str, int] | None = None) -> tuple[Claim, ...]:
    """Those of the likeliest story."""
    chase = _chase_of(round_)
    return stories_of(round_, chase.index, _in_seconds(handicaps_ms))[0].claims if chase else ()


def blind_claims(round_: Round) -> tuple[Claim, ...]:
    """Each player's likeliest claim, with no answer known. None of them is `right`."""
    return stories_of(round_, None, {})[0].claims


def ends_at(round_: Round, handicaps_ms: Mapping[str, int], *, alone: bool = False) -> float:
    """When the claims so far end a round, if they do. With nobody else to hunt on, a wrong one does too."""
    ending = (claim for claim in likely_claims(round_, handicaps_ms) if claim.right or alone)
    return min((end_after(claim, _in_seconds(handicaps_ms)) for claim in ending), default=math.inf)


def _in_seconds(handicaps_ms: Mapping[str, int] | None) -> dict[str, float]:
    return {player: handicap / 1000 for player, handicap in (handicaps_ms or {}).items()}


def _chase_of(round_: Round) -> Chase | None:
    return sure_chase([place.tile for place in round_.ring], round_.roll) if round_.roll else None


def _chance(told: _Told) -> float:
    return sum(story.chance for story, _ in told)


def _too_close_either_way(told: _Told) -> list[tuple[Story, Ruling]]:
    """The stories whose winner is among the players of a tie, if there is one and they are nearly all."""
    ties = [(story, ruling) for story, ruling in told if ruling.tied]
    close = ties + [(story, ruling) for story, ruling in told if ties and ruling.winner in ties[0][1].tied]
    return close if _chance(close) >= SURE else []


def _unclear(doubt: Doubt, claims: tuple[Claim, ...] = ()) -> Ruling:
    return Ruling(Verdict.UNCLEAR, Why(Ground.IN_DOUBT), None, claims, doubts=(doubt,))


def _with_sure_payers(told: _Told, stops: Sequence[Stop]) -> Ruling:
    """The likeliest of some rulings that agree on the winner, without the payers on whom they do not."""
    ruling, total, doubts = told[0][1], _chance(told), dict[str, Doubt]()
    for player in dict.fromkeys(player for _, each in told for player in each.payers):
        pays = [(story, each) for story, each in told if player in each.payers]
        if 1 - SURE < _chance(pays) / total < SURE:
            spared = next(story for story, each in told if player not in each.payers)
            doubts[player] = doubt_between(pays[0][0], spared, stops, player)
    likely = [each for story, each in told if each is ruling or story.chance / total > (1 - SURE) / 2]
    tied = tuple(dict.fromkeys(player for each in likely for player in each.tied))
    claims = tuple(c for c in ruling.claims if c.player not in doubts or (c.right and c.player in tied))
    if ruling.verdict is Verdict.NO_CLAIM and doubts:
        ruling = replace(ruling, verdict=Verdict.NOBODY_RIGHT, why=Why(Ground.NONE_RIGHT))
    return replace(ruling, claims=claims, tied=tied, doubts=tuple(doubts.values()))


def _rule(claims: tuple[Claim, ...], round_: Round, handicaps_s: Mapping[str, float]) -> Ruling:
    def head_start_s(one: Claim, other: Claim) -> float:
        return handicaps_s.get(other.player, 0) - handicaps_s.get(one.player, 0)

    def over(one: Claim, other: Claim) -> Precedence:
        return precedence(round_, one.stop, other.stop, head_start_s(one, other))

    if not claims:
        return Ruling(Verdict.NO_CLAIM, Why(Ground.NO_CLAIM), None)
    right = [claim for claim in claims if claim.right]
    right.sort(key=lambda claim: claim.stop.landed_at + handicaps_s.get(claim.player, 0))
    if not right:
        return Ruling(Verdict.NOBODY_RIGHT, Why(Ground.NONE_RIGHT), None, claims)
    unbeaten = [
        one for one in right if not any(over(other, one).holds for other in right if other is not one)
    ]
    if len(unbeaten) != 1:
        close = unbeaten or right  # witnesses that go round in a circle rule nobody out
        named = {claim.player for claim in close}
        hands = tuple(
            (claim.player, *(name for name in claim.stop.likely_players if name not in named))
            for claim in close
        )
        why = Why(Ground.INSEPARABLE, hands, over(*close[:2]).testimonies)
        return Ruling(Verdict.TOO_CLOSE, why, None, claims, tied=tuple(claim.player for claim in close))
    (first,) = unbeaten
    beaten = [other for other in right if other is not first and over(first, other).holds]
    if not beaten:
        return Ruling(Verdict.WON, Why(Ground.ONLY_RIGHT, ((first.player,),)), None, claims, first.player)
    second, lead = beaten[0], over(first, beaten[0])
    rivals = tuple(name for name in second.stop.likely_players if name != first.player) or (second.player,)
    lead_s = second.stop.landed_at - first.stop.landed_at + head_start_s(first, second)
    timed = Ground.EARLIER_WITH_HANDICAPS if head_start_s(first, second) else Ground.EARLIER
    why = Why(Ground.UNDER if lead.under else timed, ((first.player,), rivals), lead.testimonies)
    return Ruling(Verdict.WON, why, None, claims, first.player, round(1000 * lead_s) if lead.timed else None)
