#!/usr/bin/env bash
# Double-click this on macOS, or choose "Run as a Program" on Linux, to start a game.
"$(dirname "$0")/scripts/run" play "$@" || { read -rp "Press Enter to close this window. "; exit 1; }
