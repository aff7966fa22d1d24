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
          python-version: |
            3.15
            3.14
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/run
  tests:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: astral-sh/setup-uv@v6
        with:
          activate-environment: true
      - run: uv pip install -e ".[test]"
      - run: pytest --ignore tests/test_browser.py
