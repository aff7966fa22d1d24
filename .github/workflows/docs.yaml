name: Publish the docs
on:
  push:
    branches: [main]
permissions:
  contents: read
  pages: write
  id-token: write
concurrency: pages
jobs:
  publish:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version-file: .python-version
      - uses: quarto-dev/quarto-actions/setup@v2
      - run: pip install -e ".[dev]" && nbdev-docs && python .ci/check_links.py _docs
      - uses: actions/upload-pages-artifact@v3
        with:
          path: _docs
      - id: deploy
        uses: actions/deploy-pages@v4
