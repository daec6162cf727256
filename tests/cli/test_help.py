import subprocess
import sys

import pytest
from typer.main import get_command
from typer.testing import CliRunner

from companion.cli.main import app

HEAVY = {"av", "cv2", "fastapi", "numpy", "PIL", "pydantic", "reportlab", "rich"}


@pytest.mark.parametrize("name", get_command(app).commands)
def test_each_commands_help_has_an_example(name):
    result = CliRunner().invoke(app, [name, "--help"], prog_name="companion")
    assert result.exit_code == 0
    assert f"companion {name}" in result.output.partition("Example")[2]


def test_help_loads_no_heavy_library():
    command = [sys.executable, "-X", "importtime", "-m", "companion", "--help"]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    loaded = {line.rpartition("|")[2].strip() for line in imports.splitlines()}
    assert "typer" in loaded
    assert not loaded & HEAVY
