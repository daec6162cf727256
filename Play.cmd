@echo off
rem Double-click this on Windows to start a game. The window stays open if there is an error to read.
call "%~dp0scripts\run.cmd" play %* || pause
