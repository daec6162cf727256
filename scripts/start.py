"""Runs the companion from this copy of the project.

An editable install would do so with a .pth file. Python skips one that macOS has marked as hidden, and on Windows
it misreads one whose path is not ASCII.
"""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

if __name__ == "__main__":
    from companion.cli.main import main

    main()
