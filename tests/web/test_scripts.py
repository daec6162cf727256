"""The phone's choice of pace, and the reach of the scripts' checks."""

import json

from tests.folders import ROOT

PACES = """async waits => {
  const pace = new (await import("/filming/pace.js")).Pace();
  return waits.map((unsentS) => (pace.adjust(unsentS, 0), [pace.bitrate, pace.longSidePx]));
}"""


def test_the_pace_fits_a_poor_wifi_and_climbs_back(page, serve):
    page.goto(serve().url)
    paces = page.evaluate(PACES, [0, 2, 2, 2, *[0] * 20])
    assert [paces[second][1] for second in (0, 3, -1)] == [1920, 1280, 1920]
    assert paces[3][0] < paces[0][0] / 2 < paces[0][0] < paces[-1][0] < 8e6


def test_each_script_is_type_checked_unless_it_is_listed_as_older_than_the_checks():
    listed = json.loads((ROOT / "biome.json").read_text("utf-8"))["files"]["includes"]
    older = {path for entry in listed if entry.startswith("!") for path in ROOT.glob(entry[1:])}
    scripts = set(ROOT.glob("companion/**/*.js"))
    assert {path for path in scripts if not path.read_text("utf-8").startswith("// @ts-check")} == older
