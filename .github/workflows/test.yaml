name: Test
on: [push, pull_request]
permissions:
  contents: read
jobs:
  every-check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/run
  tests:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, python: "3.11", versions: lowest-direct }
          - { os: ubuntu-latest, python: "3.14", versions: highest }
          - { os: macos-latest, python: "3.13", versions: highest }
          - { os: windows-latest, python: "3.13", versions: highest }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: astral-sh/setup-uv@v6
        with:
          python-version: ${{ matrix.python }}
          activate-environment: true
      - run: uv pip install --resolution ${{ matrix.versions }} -e ".[test]"
      - run: pytest --ignore tests/test_browser.py
