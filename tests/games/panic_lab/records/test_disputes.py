import json
import zipfile
from contextlib import closing
from dataclasses import replace

import pytest

from companion.errors import InputError
from companion.games.panic_lab.records import archives
from companion.games.panic_lab.records.disputes import (
    Account,
    Retrial,
    account_of,
    dispute_files,
    pack,
    retry,
)
from companion.games.panic_lab.records.history import LoggedGame
from companion.games.panic_lab.rules.events import Entered, Player, Seated, Started
from companion.games.panic_lab.rules.game import replay
from companion.games.panic_lab.rules.judging import judge
from companion.games.panic_lab.rules.reasons import Trouble
from companion.records.clips import Clips
from companion.records.log import Records
from tests.folders import FORMATS
from tests.games.panic_lab.recorded import ruled, seen

SAMPLE = FORMATS / "dispute-1.zip"


def test_a_dispute_of_format_1_is_still_refereed():
    retrial = retry(SAMPLE)
    assert (retrial.said.winner, retrial.ruling.winner, retrial.agreement) == ("Zoë", "Zoë", "agrees")


@pytest.mark.parametrize(
    ("round_", "agreement"),
    [
        (seen({"Ana": 1}, wrong=["Cy"]), "agrees"),
        (seen({"Bo": 1}, wrong=["Cy"]), "disagrees"),
        (seen({"Ana": 1}), "disagrees"),
        (seen(wrong=["Cy"]), "disagrees"),
        (seen({"Ana": 1, "Bo": 1}, wrong=["Cy"]), "unsure"),
        (seen(), "unsure"),
        (replace(seen({"Bo": 1}), upset=Trouble.LOST), "unsure"),
    ],
)
def test_agreement(round_, agreement):
    assert Retrial(Account("Ana", ("Cy",)), judge(round_)).agreement == agreement


def test_an_account_starts_from_the_round_as_it_stands():
    players = [Seated(Player("Zoë", 9, 1)), Seated(Player("Bo", 3, 2))]
    played = replay([*players, ruled({"Bo": 1}, wrong=["Zoë"])]).played(1)
    assert account_of(played, None, None, "") == Account("Bo", ("Zoë",))
    assert account_of(played, " ZOE\u0308", None, "") == Account("Zoë", ())
    assert account_of(played, "Nobody", ["nobody"], "a cat") == Account(None, (), "a cat")


def test_a_round_that_was_entered_by_hand_says_so(tmp_path):
    with closing(Records(tmp_path)) as records:
        log = LoggedGame(records)
        for event in Seated(Player("Zoë", 9, 1)), Seated(Player("Bo", 3, 2)), Started("Bo"), Entered("Bo"):
            log.add(event)
    with pytest.raises(InputError, match="Round 1 was entered by hand"):
        pack(log, 1, Clips(tmp_path), Account("Zoë"))


def changed_sample(folder, clip=None, **fields):
    with zipfile.ZipFile(SAMPLE) as sample, zipfile.ZipFile(path := folder / "changed.zip", "w") as changed:
        changed.writestr("dispute.json", json.dumps(json.loads(sample.read("dispute.json")) | fields))
        changed.writestr("clip.mp4", sample.read("clip.mp4") if clip is None else clip)
    return path


@pytest.mark.parametrize(
    ("change", "reason"),
    [({"format": 2}, "newer version"), ({"said": 7}, "is damaged"), ({"clip": b""}, "holds a clip")],
)
def test_a_bad_file_is_refused(tmp_path, change, reason):
    with pytest.raises(InputError, match=reason):
        retry(changed_sample(tmp_path, **change))


def test_missing_cut_off_and_oversized_files_are_refused(tmp_path, monkeypatch):
    with pytest.raises(InputError, match="holds no saved disputes"):
        dispute_files([tmp_path])
    with pytest.raises(InputError, match="does not exist"):
        retry(tmp_path / "cut.zip")
    (tmp_path / "cut.zip").write_bytes(SAMPLE.read_bytes()[:5000])
    with pytest.raises(InputError, match="is damaged"):
        retry(tmp_path / "cut.zip")
    monkeypatch.setattr(archives, "MAX_CLIP_BYTES", 1000)
    with pytest.raises(InputError, match=r"clip\.mp4 of over"):
        retry(SAMPLE)


def zipped_again(path, folders, compression=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(SAMPLE) as sample, zipfile.ZipFile(path, "w", compression) as again:
        for folder in folders:
            for name in sample.namelist():
                again.writestr(folder + name, sample.read(name))
                again.writestr(f"__MACOSX/{folder}._{name}", b"Finder's")
    return path


def test_a_dispute_that_was_zipped_again_with_its_folder_opens(tmp_path):
    assert retry(zipped_again(tmp_path / "again.zip", ["Zoë’s round/"])).agreement == "agrees"
    with pytest.raises(InputError, match="several disputes"):
        retry(zipped_again(tmp_path / "two.zip", ["one/", "two/"]))


@pytest.mark.parametrize("compression", [zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA])
def test_damaged_data_is_called_damaged(tmp_path, compression):
    data = zipped_again(path := tmp_path / "damaged.zip", [""], compression).read_bytes()
    path.write_bytes(data[:60] + b"\xff" * 40 + data[100:])
    with pytest.raises(InputError, match="is damaged"):
        retry(path)
