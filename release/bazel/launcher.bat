@echo off
rem Runs tfconfig where "bazel run" was typed, or in a test at the top of the checkout.
setlocal
set "program=%~dpn0.programs\windows-x86_64\tfconfig.exe"
set "folder=%BUILD_WORKING_DIRECTORY%"
set "option="
if defined TFCONFIG_CATALOGUE (
  set "folder="
  set option="--catalogue=%TFCONFIG_CATALOGUE%"
  rem The manifest is UTF-8.
  chcp 65001 >nul
  for /f "usebackq tokens=1,*" %%a in ("%TEST_SRCDIR%\MANIFEST") do if "%%a"=="%TEST_WORKSPACE%/%TFCONFIG_CATALOGUE%" set "folder=%%~dpb%TFCONFIG_WAY_UP%"
)
if defined TFCONFIG_CATALOGUE if not defined folder (
  echo The test's manifest does not list the catalogue. 1>&2
  exit /b 2
)
if defined folder cd /d "%folder%"
"%program%" %* %option%
exit /b %errorlevel%
