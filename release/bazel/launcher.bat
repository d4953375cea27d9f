@echo off
rem Runs tfconfig where "bazel run" was typed, or in a test where the catalogue really lies.
setlocal
set "program=%~dpn0.programs\windows-x86_64\tfconfig.exe"
set "folder=%BUILD_WORKING_DIRECTORY%"
if defined TFCONFIG_RUNFILE (
  set "folder="
  rem The manifest is UTF-8.
  chcp 65001 >nul
  for /f "usebackq tokens=1,*" %%a in ("%TEST_SRCDIR%\MANIFEST") do if "%%a"=="%TFCONFIG_RUNFILE%" set "folder=%%~dpb"
)
if defined TFCONFIG_RUNFILE if not defined folder (
  echo The test's manifest does not list the catalogue. 1>&2
  exit /b 2
)
if defined folder cd /d "%folder%"
"%program%" %*
exit /b %errorlevel%
