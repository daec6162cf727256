@echo off
rem Sets up what is missing, then runs `companion ARGS`, or the demo.
setlocal
set "venv_python=%~dp0..\.venv\Scripts\python.exe"
set "new_enough=import sys; sys.exit(sys.version_info < (3, 11))"

for %%P in ("%venv_python%" py python) do (
  %%P -IS -c "%new_enough%" >nul 2>nul && (set "python=%%P" & goto found)
)
echo Python 3.11 or later is needed: see https://www.python.org/downloads/ 1>&2
exit /b 1

:found
%python% -IS "%~dp0prepare.py" || exit /b 1
if "%~1"=="" goto demo
"%venv_python%" -P "%~dp0start.py" %*
exit /b %errorlevel%

:demo
"%venv_python%" -P "%~dp0start.py" demo
exit /b %errorlevel%
