"""Drive every explorer in headless Chromium, and check the numbers on screen against the library's."""

import os
import shutil
import socket
import subprocess
import sys
import time

import nbformat
import pytest
from playwright.sync_api import expect, sync_playwright

import gapstat
from gapstat import datasets

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
EXPLORERS = ["scorecard", "gap", "stability", "bic", "verdict", "separation"]
BLOBS, NOISE = datasets.blobs(), datasets.noise()

pytestmark = pytest.mark.skipif(not CHROMIUM and not os.environ.get("CI"), reason="Chromium is not on the PATH")
expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    folder = tmp_path_factory.mktemp("voila")
    calls = {name: f"gapstat.explore_{name}()" for name in EXPLORERS} | {"error": "gapstat.explore_gap([[1, '<i>']])"}
    calls["penguins"] = "gapstat.explore_verdict(gapstat.datasets.penguins().iloc[:, 2:6])"
    calls["large"] = "gapstat.explore_gap(gapstat.datasets.blobs().X.repeat(300, axis=0))"
    for name, call in calls.items():
        notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(f"import gapstat\n{call}")])
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "python3", "language": "python"}
        nbformat.write(notebook, folder / f"{name}.ipynb")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [sys.executable, "-m", "voila", folder, "--no-browser", f"--port={port}", "--Voila.ip=127.0.0.1"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as server:
        for _ in range(600):
            with socket.socket() as client:
                if client.connect_ex(("127.0.0.1", port)) == 0:
                    break
            time.sleep(0.1)
        yield f"http://127.0.0.1:{port}"
        server.terminate()


@pytest.fixture
def page(address):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        page = browser.new_page(base_url=f"{address}/voila/render/", viewport={"width": 1150, "height": 640})
        page.route(lambda url: not url.startswith(address), lambda route: route.abort())
        yield page
        browser.close()


def shows(page, text):
    expect(page.locator(".gapstat-readout")).to_contain_text(text)


def redraws(page, action):
    image = page.locator("img.widget-image")
    before = image.get_attribute("src")
    action()
    expect(image).not_to_have_attribute("src", before)


def slide(page, key="ArrowRight"):
    redraws(page, lambda: page.locator(".noUi-handle").first.press(key))


def choose(page, name, option):
    redraws(page, lambda: page.get_by_label(name, exact=True).select_option(option))


def test_scorecard(page):
    page.goto("scorecard.ipynb")
    shows(page, "Mean silhouette: 0.81")
    shows(page, "true groups: 1.00")
    slide(page)
    stability = gapstat.cluster_stability(BLOBS.X, range(2, 9), n_pairs=12)
    four = gapstat.cluster_indices(BLOBS.X, stability.partitions[2], BLOBS.labels)
    shows(page, f"Mean silhouette: {four.silhouette:.2f}")
    shows(page, f"Davies-Bouldin: {four.davies_bouldin:.2f}")
    shows(page, f"true groups: {four.ari:.2f}")
    shows(page, f"subsamples: {stability.mean[2]:.2f}")


def test_gap(page):
    page.goto("gap.ipynb")
    shows(page, "picks k = 3")
    choose(page, "data", "triangle")
    choose(page, "reference", "box")
    slide(page)
    result = gapstat.gap_statistic(datasets.triangle().X, range(1, 9), reference="box", n_refs=25)
    shows(page, "picks k = 1")
    shows(page, result.remarks()[0])
    choose(page, "rule", "global_max")
    shows(page, f"Gap(3) = {result.gap[2]:.3f} is the maximum")


def test_stability(page):
    page.goto("stability.ipynb")
    shows(page, "disagrees on 0 of")
    choose(page, "data", "noise")
    slide(page, "ArrowLeft")
    result = gapstat.cluster_stability(NOISE.X, range(2, 9))
    shows(page, f"this pair: {result.scores[0, 0]:.2f}")
    shows(page, f"20 pairs: {result.mean[0]:.2f}; with no clusters: {result.reference_mean[0]:.2f}")


def test_bic(page):
    page.goto("bic.ipynb")
    shows(page, "BIC at k = 3: 955.1")
    slide(page, "ArrowLeft")
    shows(page, "BIC at k = 2: 1098.4")
    choose(page, "covariance", "spherical")
    shows(page, f"BIC at k = 2: {gapstat.mixture_bic(BLOBS.X, range(1, 9), covariance='spherical').bic[1]:.1f}")


def test_verdict_on_noise(page):
    page.goto("verdict.ipynb")
    shows(page, "3 clusters")
    choose(page, "data", "noise")
    shows(page, "No clusters found")
    slide(page)
    shows(page, "There is one group, not 2")


def test_verdict_on_a_table(page):
    page.goto("penguins.ipynb")
    verdict = gapstat.assess(datasets.penguins().iloc[:, 2:6])
    shows(page, verdict.describe().description[2])
    choose(page, "across", "body_mass_g")
    choose(page, "group", "1")
    shows(page, "body_mass_g 5,000")
    slide(page)
    shows(page, "only convenient: 1 of 3")
    strongest = verdict.at(4).boundaries[-1]
    choose(page, "boundary", f"{strongest.first} | {strongest.second}: distinct")
    shows(page, f"Boundary {strongest.first} | {strongest.second}: distinct")


def test_a_slow_draw_shows_a_busy_sign_and_the_latest_setting_wins(page):
    page.goto("large.ipynb")
    shows(page, "reference: pca")
    page.get_by_label("reference", exact=True).select_option("unimodal")
    expect(page.locator(".gapstat-busy")).to_contain_text("Working")
    page.get_by_label("reference", exact=True).select_option("box")
    shows(page, "reference: box")
    expect(page.locator(".gapstat-busy")).not_to_contain_text("Working")


def test_the_report_fits_a_phone(page, tmp_path):
    table = datasets.penguins().rename(
        columns={"body_mass_g": "体重" + "_long" * 12, "sex": "<script>alert(1)</script>"}
    )
    gapstat.assess(table).at(15).to_html(tmp_path / "report.html")
    page.set_viewport_size({"width": 360, "height": 700})
    page.set_content((tmp_path / "report.html").read_text(encoding="utf-8"))
    assert page.evaluate("document.documentElement.scrollWidth") <= 360 and not page.locator("script").count()
    assert page.evaluate("[...document.images].every(image => image.alt && image.naturalWidth)")
    lines = "cell => { const r = new Range(); r.selectNodeContents(cell); return r.getClientRects().length }"
    assert page.evaluate(f"Math.max(...[...document.querySelectorAll('td')].map({lines}))") == 1


def test_separation(page):
    page.goto("separation.ipynb")
    shows(page, "3 clusters")
    slide(page, "ArrowLeft")
    shows(page, "finds 3 groups: verdict 0.9")
    slide(page, "Home")
    shows(page, "No clusters found: k = 1")


def test_an_error_appears_in_the_widget_as_text(page):
    page.goto("error.ipynb")
    shows(page, "Error: Found text '<i>' in column 1, row 0")
