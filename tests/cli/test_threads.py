import os
import subprocess
import sys

COUNT_THREADS = """
import atexit, threadpoolctl
from companion.cli.main import main
atexit.register(lambda: print(max(pool["num_threads"] for pool in threadpoolctl.threadpool_info())))
main()
"""


def test_a_command_leaves_no_idle_threads_of_numpy_spinning(tmp_path):
    environment = {name: value for name, value in os.environ.items() if not name.endswith("_NUM_THREADS")}
    command = [sys.executable, "-c", COUNT_THREADS, "read", str(tmp_path / "missing.png")]
    ran = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    assert ran.stdout.splitlines()[-1] == "1"
