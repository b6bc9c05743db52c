@echo off
rem Finds a Python that srstylo supports, and has it run tools\install.py.
rem Its Serbian is worded without diacritics, and so reads the same in every code page.
setlocal
title srstylo
set "installer=%~dp0tools\install.py"
if not exist "%installer%" goto packed

rem Otherwise the py launcher would download a version that it is merely asked about.
set PYTHON_MANAGER_AUTOMATIC_INSTALL=false
set found=
for %%V in (3.14 3.13 3.12 3.11) do call :try py -%%V
call :try python
for /d %%D in ("%LOCALAPPDATA%\Programs\Python\Python3*") do call :try "%%~D\python.exe"
for /d %%D in ("%ProgramFiles%\Python3*") do call :try "%%~D\python.exe"
if not defined found goto missing

%found% -I "%installer%" %*
if %errorlevel% equ 0 exit /b 0
goto stop

:try
if defined found exit /b 0
%* -I "%installer%" --check >nul 2>nul
if %errorlevel% equ 0 set found=%*
exit /b 0

:packed
echo Najpre raspakujte celu ZIP arhivu: kliknite na nju desnim tasterom i izaberite "Extract All".
echo Zatim u raspakovanoj fascikli dvaput kliknite na ovu datoteku.
goto stop

:missing
if "%PROCESSOR_ARCHITECTURE%%PROCESSOR_ARCHITEW6432%"=="x86" goto narrow
set kind=64-bit
if "%PROCESSOR_ARCHITECTURE%"=="ARM64" set kind=ARM64
echo Potreban je 64-bitni Python, od verzije 3.11 do 3.14, a ovde ga nema.
echo.
echo 1. Otvorite https://www.python.org/downloads/windows/
echo 2. Pod najnovijim izdanjem "Python 3.14" kliknite na "Windows installer (%kind%)".
echo    Verzija 3.15 i 32-bitni Python ne odgovaraju, ali ne smetaju ako su instalirani.
echo 3. Otvorite preuzetu datoteku i kliknite na "Install Now".
echo 4. Ponovo dvaput kliknite na ovu datoteku.
goto stop

:narrow
echo Ovaj Windows je 32-bitni, a srstylo radi samo na 64-bitnom.

:stop
echo.
echo Pritisnite bilo koji taster da zatvorite prozor.
pause >nul
exit /b 1
