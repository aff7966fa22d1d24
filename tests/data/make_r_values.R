# The values that R gives, for tests that need no R.
# From the top folder, with the cluster, fpc and mclust packages:
#   Rscript tests/data/make_r_values.R > tests/data/r_values.json
suppressMessages({library(cluster); library(fpc); library(mclust)})

json <- function(x) {
  if (is.list(x) && !is.null(names(x))) paste0("{", paste0('"', names(x), '": ', sapply(x, json), collapse = ",\n"), "}")
  else if (is.list(x)) paste0("[", paste(sapply(x, json), collapse = ",\n"), "]")
  else if (is.character(x)) paste0('"', x, '"')
  else paste0("[", paste(signif(x, 10), collapse = ", "), "]")
}
penguins <- na.omit(read.csv("examples/penguins.csv")[, 3:6])
x <- scale(penguins)
ward <- function(x, k) list(cluster = cutree(hclust(dist(x), "ward.D2"), k))

# clusGap on 20 rows, keeping its references, so that every number can be matched exactly.
few <- x[seq(1, nrow(x), length.out = 20), 1:2]
exact <- lapply(1:2, function(power) {
  set.seed(1)
  seen <- list()
  recording <- function(x, k) { if (k == 2) seen[[length(seen) + 1]] <<- c(t(x)); ward(x, k) }
  table <- clusGap(few, recording, K.max = 5, B = 4, d.power = power, verbose = FALSE)$Tab
  list(data = seen[[1]], references = seen[-1], log_w = table[, "logW"], gap = table[, "gap"], s = table[, "SE.sim"])
})

# clusGap with k-means and its own references, which agrees within Monte Carlo error.
set.seed(1)
simulated <- lapply(c(pca = "scaledPCA", box = "original"), function(space) {
  table <- clusGap(x, kmeans, K.max = 6, B = 200, d.power = 2, spaceH0 = space, nstart = 25, iter.max = 50, verbose = FALSE)$Tab
  list(gap = table[, "gap"], s = table[, "SE.sim"])
})

rules <- c(tibshirani = "Tibs2001SEmax", first_max = "firstmax", global_max = "globalmax", first_se = "firstSEmax", global_se = "globalSEmax")
curves <- replicate(40, simplify = FALSE, {
  gap <- cumsum(sample(-2:4, 7, TRUE)) / 8  # eighths are exact, so ties are real
  s <- sample(0:4, 7, TRUE) / 8
  c(list(gap = gap, s = s), lapply(rules, function(method) maxSE(gap, s, method)))
})

labels <- ward(x, 3)$cluster
stats <- cluster.stats(dist(x), labels, ward(x, 5)$cluster)
boot <- clusterboot(x, B = 400, bootmethod = "subset", subtuning = floor(0.8 * nrow(x)), clustermethod = kmeansCBI, krange = 3, runs = 20, scaling = FALSE, count = FALSE)
models <- c(full = "VVV", tied = "EEE", diag = "VVI", spherical = "VII")
cat(json(list(
  versions = paste(R.version.string, paste(c("cluster", "fpc", "mclust"), sapply(c("cluster", "fpc", "mclust"), function(p) format(packageVersion(p))), collapse = ", ")),
  exact = setNames(exact, c("distance", "squared")), simulated = simulated, curves = curves,
  silhouette = stats$avg.silwidth, calinski_harabasz = stats$ch, ari = stats$corrected.rand, within = stats$within.cluster.ss,
  jaccard = sort(boot$subsetmean),
  prediction_strength = prediction.strength(x, 2, 5, M = 200, runs = 10, scaling = FALSE)$mean.pred,
  bic = lapply(models, function(model) mclustBIC(x, G = 1:2, modelNames = model, verbose = FALSE)[, 1]),
  bic_3 = mclustBIC(x, G = 3, modelNames = "VVV", verbose = FALSE)[, 1],
  icl_3 = mclustICL(x, G = 3, modelNames = "VVV", verbose = FALSE)[, 1]
)), "\n")
