"""The methods that the benchmarks set beside the verdict. Each takes a table and returns a label for every row."""

import numpy as np
import scanpy as sc
from evoc import EVoC
from sklearn.cluster import HDBSCAN, KMeans
from sklearn.metrics import pairwise_distances_argmin, silhouette_score
from umap import UMAP

import gapstat


def without_noise(X, labels):
    "Rows that a method calls noise go to the group of the nearest of up to 20,000 others."
    if labels.max() < 0:
        return np.zeros(len(X), int)
    if (noise := labels < 0).any():
        labels[noise] = labels[~noise][pairwise_distances_argmin(X[noise], X[~noise][:20_000])]
    return labels


def hdbscan(X):
    return without_noise(X, HDBSCAN(min_cluster_size=max(10, len(X) // 100), copy=True).fit_predict(X))


def umap_hdbscan(X):
    return hdbscan(UMAP(n_components=min(5, X.shape[1]), min_dist=0).fit_transform(X))


def neighbours(X):
    cells = sc.AnnData(X.astype("float32"))
    sc.pp.neighbors(cells, use_rep="X", transformer="sklearn")
    return cells


def leiden_of(cells, resolution=1.0):
    sc.tl.leiden(cells, resolution=resolution, flavor="igraph", n_iterations=2)
    return cells.obs.leiden.cat.codes.to_numpy()


def leiden(X):
    return leiden_of(neighbours(X))


def evoc_with_noise(X):
    return EVoC().fit_predict(X.astype("float32", copy=False))


def evoc(X):
    try:
        return without_noise(X, EVoC(random_state=0).fit_predict(X.astype("float32")))
    except ValueError:
        return np.zeros(len(X), int)


def silhouette_kmeans(X):
    fits = [KMeans(k, random_state=0).fit_predict(X) for k in range(2, min(31, len(X) // 3))]
    return max(fits, key=lambda labels: silhouette_score(X, labels, sample_size=1500, random_state=0))


def verdict(X, seed=0):
    return gapstat.assess(X, random_state=seed, progress=False).labels


def tested_verdict(X):
    "The verdict with the tests of all its boundaries and cuts, which otherwise wait until they are read."
    result = gapstat.assess(X, progress=False)
    return result.labels, result.boundaries, result.splits
