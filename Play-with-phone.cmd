@echo off
rem Double-click this on Windows to start a game with a phone as the camera.
call "%~dp0Play.cmd" --lan %*
