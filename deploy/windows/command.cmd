@echo off
"%~dp0python\Scripts\python.exe" -I @ARGUMENTS@ %*
