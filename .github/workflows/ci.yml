name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  everything:
    runs-on: ubuntu-latest
    container: python:3.11-bookworm # Debian has every program that the tests use.
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - run: .ci/run

  quick:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: macos-latest, python: "3.12" }
          - { os: windows-latest, python: "3.12" }
          - { os: ubuntu-latest, python: "3.x" }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
          check-latest: true
      - run: python -m pip install "pip>=25.1"
      - run: python -m pip install --constraint requirements.lock --editable ".[cluster,cpmpy]" --group dev
      # Under CI, a test whose program is missing would fail, and these machines lack some.
      - run: python -m pytest -n auto --dist loadfile -m quick
        env:
          CI: ""
