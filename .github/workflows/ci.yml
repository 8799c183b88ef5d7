# A teacher's fork is for publishing a site, so these checks do not run there.
name: CI

on:
  push:
    branches: [main]
    paths-ignore: ["my-class/**"]
  pull_request:

permissions:
  contents: read

jobs:
  everything:
    if: ${{ !github.event.repository.fork }}
    runs-on: ubuntu-latest
    container: node:20-bookworm # `.ci/run` expects Debian, whose Python is 3.11
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - run: apt-get update -qq && apt-get install -y -qq python3-venv
      - run: git config --global --add safe.directory '*'
      - run: .ci/run

  python:
    if: ${{ !github.event.repository.fork }}
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: python -m pip install -c requirements-dev.txt -e ".[test]"
      - run: python -m pytest -m "not (browser or site or slow)"
