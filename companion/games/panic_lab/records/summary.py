"""Games as one web page: the score, the closest finish, and each round's chase, verdict and clip.

It is built from elements and never from markup, so that a player's name stays text.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from importlib.resources import files
from xml.etree.ElementTree import Element, SubElement, tostring

from companion.phrases import listed
from ..rules.events import Mode
from ..rules.game import Game
from ..rules.played import Played
from ..rules.rounds import Verdict
from ..rules.words import explain, headline
from .history import standing_of


@dataclass(frozen=True)
class Shown:
    """Where a round's picture and clip are."""

    number: int
    chase: str | None
    finish: str | None
    game: int | None = None
    """Its number in the records, where it can be overruled."""
    poster: str | None = None
    """Stands in for a clip that is made only when it is played."""


@dataclass(frozen=True)
class Controls:
    """For a game in the records, which can be changed."""

    game: int
    length: int
    """Of its log, so that a tap that comes twice undoes once."""
    steps: Mapping[str, str | None]
    """What Undo and Redo say."""


def summary_page(
    games: Sequence[Game],
    shown: Callable[[int, Played], Shown],
    served_from: str | None = None,
    controls: Sequence[Controls] = (),
) -> str:
    """`shown` gets each game's place in `games`. Unless it is `served_from` somewhere, it works from the disk."""
    page = Element("html", lang="en")
    head, body = SubElement(page, "head"), SubElement(page, "body")
    _add(head, "meta", charset="utf-8")
    _add(head, "meta", name="viewport", content="width=device-width, initial-scale=1")
    _add(head, "title", "Panic Lab")
    bar = _add(body, "header", look="bar")
    _add(bar, "h1", "Panic Lab")
    if served_from:
        _add(head, "link", rel="icon", href="/icon.svg")
        for sheet in (
            "/theme.css",
            *(f"{served_from}/{name}.css" for name in ("marks", "replay", "exhibits")),
        ):
            _add(head, "link", rel="stylesheet", href=sheet)
        _add(head, "script", type="module", src=f"{served_from}/summary.js")
        _add(bar, "a", "The table", "button quiet", href=f"{served_from}/")
        _add(bar, "a", "Past games", "button quiet", href="/past.html")
    _add(head, "style", (files(__package__) / "summary.css").read_text("utf-8"))
    main = _add(body, "main")
    for place, game in enumerate(games):
        rounds = [(played, shown(place, played)) for played in game.rounds]
        prefix = f"Game {place + 1}. " * (len(games) > 1)
        _add_overview(_add(main, "section"), game, rounds, prefix, controls[place] if controls else None)
        for played, media in rounds:
            _add_round(_add(main, "article"), game, played, media)
    return "<!doctype html>\n" + tostring(page, "unicode", "html")


def _add_overview(
    card: Element, game: Game, rounds: Sequence[tuple[Played, Shown]], prefix: str, controls: Controls | None
) -> None:
    words = _add(card, "div")
    _add(words, "h2", prefix + standing_of(game))
    if game.film and game.film.warning:
        _add(words, "p", game.film.warning, "warning")
    if game.mode is Mode.REFEREE:
        score = _add(words, "table", look="score")
        for name, tokens in sorted(game.tokens.items(), key=lambda pair: -pair[1]):
            row = _add(score, "tr")
            _add(row, "th", name, scope="row")
            _add(row, "td", "●" * tokens + "○" * (game.goal(name) - tokens), **{"aria-hidden": "true"})
            _add(row, "td", str(tokens))
    if controls:
        _add_controls(_add(words, "div", look="row"), game, controls)
    if undecided := [str(media.number) for played, media in rounds if played.undecided and not played.hidden]:
        _add(
            words,
            "p",
            f"I could not call {'round' if len(undecided) == 1 else 'rounds'} {listed(undecided)}.",
        )
    if races := [(played, media) for played, media in rounds if _gap_ms(played) is not None]:
        played, media = min(races, key=lambda race: _gap_ms(race[0]) or 0)
        _add(words, "h3", f"The closest finish: round {media.number}")
        _add(words, "p", _account(played))
        _add_clip(card, media, "auto")


def _add_controls(row: Element, game: Game, controls: Controls) -> None:
    shared = {"data-game": str(controls.game), "data-length": str(controls.length), "disabled": ""}
    for step, label in controls.steps.items():
        if label:
            _add(row, "button", label, **shared, **{"data-step": step})
    for player in game.players if game.film else ():
        _add(row, "button", f"Rename {player.name}", "quiet", **shared, **{"data-name": player.name})


def _gap_ms(played: Played) -> int | None:
    if played.hidden or played.void:
        return None
    ruling = played.ruling
    raced = ruling.verdict is not Verdict.UNCLEAR and sum(claim.right for claim in ruling.claims) > 1
    return (ruling.margin_ms or 0) if raced else None  # what the clock could not time is closer still


def _add_round(card: Element, game: Game, played: Played, media: Shown) -> None:
    words = _add(card, "div")
    _add(words, "h3", f"Round {media.number}: {_outcome(played)}")
    if not played.hidden:
        for sentence in _sentences(game, played):
            _add(words, "p", sentence)
        if played.ruling.chase:
            _add(words, "p", " ".join(explain(played.ruling.chase)), "chase")
        if media.chase:
            _add(card, "img", src=media.chase, alt="The chase, drawn on the table", loading="lazy")
        if played.ruling.claims:
            _add_clip(
                card, media, "metadata" if media.game is None else "none"
            )  # a served clip is made on demand
    if media.game is not None:
        place = {"data-game": str(media.game), "data-round": str(played.number), "disabled": ""}
        _add(
            words,
            "button",
            "Decide it" if played.undecided and not played.hidden else "Replay or overrule",
            **place,
        )


def _outcome(played: Played) -> str:
    if played.hidden:
        return "not disputed"
    if played.void:
        return "does not count"
    if played.overruled:
        return f"{played.winner or 'Nobody'} wins"
    return headline(played.ruling)


def _account(played: Played) -> str:
    if not (played.overruled or played.void):
        return played.ruling.reason
    word = "it does not count" if played.void else f"{played.winner or 'nobody'} won"
    thought = f" The camera thought: {played.ruling.reason}" * (not played.by_hand)
    return f"The players decided that {word}.{thought}"


def _sentences(game: Game, played: Played) -> list[str]:
    said = [_account(played)]
    if played.payers:
        said.append(f"On a wrong tile: {listed(played.payers)}.")
    if game.came_too_late(played):
        said.append("The game was over by then, so no token moved.")
    elif played.mode is Mode.REFEREE:
        tokens = game.tokens_after(played.number)
        said.append("Tokens: " + ", ".join(f"{name} {count}" for name, count in tokens.items()) + ".")
    return said


def _add_clip(card: Element, media: Shown, preload: str) -> None:
    if media.finish:
        figure = _add(card, "figure")
        video = _add(
            figure, "video", src=media.finish, controls="", playsinline="", muted="", preload=preload
        )
        if media.poster:
            video.set("poster", media.poster)
        _add(figure, "a", "Save the clip", href=media.finish, download="")


def _add(parent: Element, tag: str, text: str = "", look: str = "", **attributes: str) -> Element:
    element = SubElement(parent, tag, {"class": look, **attributes} if look else attributes)
    element.text = text
    return element
