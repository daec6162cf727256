#!/usr/bin/env bash
# Double-click this on macOS, or choose "Run as a Program" on Linux, to start a game with a phone as the camera.
exec "$(dirname "$0")/Play.command" --lan "$@"
