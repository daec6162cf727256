"""The launchers, from a copy in a folder whose name is not ASCII."""

import shutil
import subprocess
import sys

from tests.folders import ROOT


def test_a_copy_runs_its_own_code_with_no_pth_file(tmp_path):
    copy = tmp_path / "Zoë’s игры"
    for folder in ("calibration", "companion", "printables", "scripts"):
        shutil.copytree(ROOT / folder, copy / folder)
    libraries = [folder for folder in sys.path if folder.endswith("site-packages")]
    start = (
        f"import runpy, sys; sys.path += {libraries}; runpy.run_path(sys.argv.pop(1), run_name='__main__')"
    )
    command = [sys.executable, "-ISc", start, copy / "scripts" / "start.py", "--help"]
    assert (
        "referee" in subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True).stdout
    )
