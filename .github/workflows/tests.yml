# Real Windows and macOS. Linux, Wine and the linters are in .ci/run.
name: tests

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  tests:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
        python: ["3.11", "3.14"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - run: python -m pip install -e ".[ui,spell,dask,test]"
      - run: srstylo dictionary --download
      - name: Keep temporary files where a user with a Serbian name would
        if: runner.os == 'Windows'
        shell: pwsh
        run: |
          $folder = (New-Item -ItemType Directory "$env:RUNNER_TEMP\Đorđe Ćirić").FullName
          "TEMP=$folder", "TMP=$folder" | Add-Content -Encoding utf8 $env:GITHUB_ENV
      - run: python -m pytest -n auto --dist worksteal

  installer:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, windows-11-arm]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    defaults:
      run:
        shell: cmd
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.14"
      - name: Install, and show the page's help instead of serving it
        run: instaliraj.cmd --help
      - run: '"%USERPROFILE%\.srstylo\Scripts\srstylo.exe" demo'
