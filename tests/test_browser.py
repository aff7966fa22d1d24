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
EXPLORERS = ["scorecard", "gap", "stability", "bic", "verdict"]
BLOBS, NOISE = datasets.blobs(), datasets.noise()

pytestmark = pytest.mark.skipif(not CHROMIUM and not os.environ.get("CI"), reason="Chromium is not on the PATH")
expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    folder = tmp_path_factory.mktemp("voila")
    calls = {name: f"gapstat.explore_{name}()" for name in EXPLORERS} | {"error": "gapstat.explore_gap([[1, '<i>']])"}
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


def test_verdict(page):
    page.goto("verdict.ipynb")
    shows(page, "3 clusters")
    slide(page, "ArrowLeft")
    shows(page, "finds 3 groups: verdict 0.9")
    slide(page, "Home")
    shows(page, "No clusters found: k = 1")


def test_an_error_appears_in_the_widget_as_text(page):
    page.goto("error.ipynb")
    shows(page, "Error: Found text '<i>' in column 1, row 0")
