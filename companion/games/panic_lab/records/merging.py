"""A player's new name, in every stored game. If it is another player's, the two become one."""

from collections.abc import Iterable
from dataclasses import replace

from companion.records.log import Records
from ..rules.checks import check
from ..rules.events import EVENTS, Renamed
from ..rules.names import name_key
from .history import LoggedGame
from .results import Results
from .roster import Remembered, Roster


def rename_everywhere(
    records: Records, roster: Roster, results: Results, loaded: Iterable[LoggedGame], was: str, name: str
) -> None:
    """All or nothing. `loaded` has every game that somebody holds, which must learn of it too."""
    results.refresh()
    logs = {log.id: log for log in loaded if log.id}
    with records.together():
        renames = []
        for game, result in results.newest_first():
            for part in result.parts_of(was):
                if part.player.name != name:
                    renames.append((game, event := Renamed(part.player.name, name)))
                    # Only a game that has both names can object, so the others need not be replayed.
                    if game not in logs and any(other is not part for other in result.parts_of(name)):
                        logs[game] = LoggedGame(records, game)
                    if game in logs:
                        check(logs[game].state, event)
        for game, event in renames:
            if game in logs:
                logs[game].write(event)
                results.note(logs[game])
            else:
                records.append(game, EVENTS.dump_python(event, mode="json"))
                results.note_rename(game, event)
        merged = roster.find(name) if name_key(name) != name_key(was) else None
        player = merged or roster.find(was) or Remembered(name)
        roster.drop(was)
        roster.keep(replace(player, name=name, listed=True))
    results.save()
