@echo off
rem Installs Cardbooth from the bundle that this file is in.
setlocal
set "PYTHONPATH=%~dp0program"
for %%P in ("py -3.13" "py -3.12" "py -3.14" "py -3.11" "py -3" "python") do (
    %%~P -c "import sys; sys.exit(sys.hexversion < 0x030B0000)" >nul 2>nul && set "PYTHON=%%~P" && goto install
)
echo Cardbooth needs Python 3.11 or later. Install it, and run this again.
pause
exit /b 1
:install
%PYTHON% -B -P -m deploy.install %*
set "RESULT=%ERRORLEVEL%"
pause
exit /b %RESULT%
