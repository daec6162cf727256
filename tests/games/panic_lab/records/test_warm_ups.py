import json
import zipfile

import pytest

from calibration.check import Finding, Level
from companion.errors import InputError
from companion.games.panic_lab.records.warm_ups import retry_warm_up
from companion.games.panic_lab.refereeing.best_change import best_change
from companion.games.panic_lab.refereeing.trial import Tried
from companion.games.panic_lab.rules.warm_up import Call, Kind, Result
from tests.folders import FORMATS

SAMPLE = FORMATS / "warm-up-1.zip"
STRANGER = {"call": {"kind": "slap", "players": [7], "tile": "vent"}, "called_at": 1, "result": "right"}


def test_a_warm_up_of_format_1_is_still_refereed(run):
    status, out, _ = run("replay-disputes", SAMPLE)
    assert status == 0
    assert "2 of 2 right, and 2 of 2 at the table." in out


def changed_sample(folder, files=(), **fields):
    with zipfile.ZipFile(SAMPLE) as sample, zipfile.ZipFile(path := folder / "changed.zip", "w") as changed:
        content = {name: sample.read(name) for name in sample.namelist()}
        content["warm-up.json"] = json.dumps(json.loads(content["warm-up.json"]) | fields)
        for name, data in (content | dict(files)).items():
            if data is not None:
                changed.writestr(name, data)
    return path


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"format": 2}, "newer version"),
        ({"tried": 7}, "is damaged"),
        ({"tried": [STRANGER]}, "call 1 or its clip"),
        ({"files": {"call-01.mp4": b"not a clip"}}, "call 1 or its clip"),
        ({"files": {"call-01.mp4": None}}, "is damaged"),
    ],
)
def test_a_damaged_warm_up_is_refused(tmp_path, change, reason):
    with pytest.raises(InputError, match=reason):
        retry_warm_up(changed_sample(tmp_path, **change))


def test_a_foreign_file_is_refused(tmp_path, run):
    status, out, _ = run("replay-disputes", changed_sample(tmp_path, {"warm-up.json": None}))
    assert status == 1
    assert "is not a saved dispute or warm-up" in out


@pytest.mark.parametrize(
    ("faults", "failed", "cause"),
    [
        ({"frame_rate": "poor", "light": "fair"}, [], "light"),
        ({"frame_rate": "poor", "tilt": "fair"}, [Kind.SLAP], "frame_rate"),
        ({"closest_race": "fair", "tilt": "fair"}, [Kind.HOVER], "tilt"),
        ({"closest_race": "fair", "tilt": "fair"}, [Kind.PILE], "closest_race"),
        ({"focus": "poor", "light": "good"}, [Kind.SLAP], "focus"),
        ({"light": "good"}, [Kind.HOVER], None),
    ],
)
def test_the_change_fits_the_view_and_the_calls_that_failed(faults, failed, cause):
    findings = [Finding(name, 0, "", Level(level), name, name) for name, level in faults.items()]
    tried = [Tried(Call(kind, (0,), "vent"), 0, Result.MISSED) for kind in failed]
    assert best_change(tried, findings).cause == cause
