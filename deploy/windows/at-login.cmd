@echo off
rem The folder's name below is in UTF-8.
chcp 65001 >nul
if exist "@HOME@\Start Cardbooth.cmd" "@HOME@\Start Cardbooth.cmd"
