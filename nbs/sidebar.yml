website:
  sidebar:
    contents:
      - index.ipynb
      - section: Using it
        contents:
          - tutorials/01_first_steps.ipynb
          - tutorials/02_single_cell.ipynb
          - tutorials/03_from_r.ipynb
          - tutorials/04_many_machines.ipynb
          - 43_explorers.ipynb
          - 42_cli.ipynb
          - 02_files.ipynb
          - 41_report.ipynb
          - 38_estimator.ipynb
          - 37_resolution.ipynb
          - 01_inputs.ipynb
          - 00_capacity.ipynb
          - 44_api.ipynb
      - section: The verdict
        contents:
          - 36_assess.ipynb
          - 35_verdict.ipynb
          - 26_valleys.ipynb
          - 30_separation.ipynb
          - 28_ties.ipynb
          - 29_views.ipynb
          - 27_neighbours.ipynb
          - 31_merging.ipynb
          - 32_search.ipynb
          - 33_grouping.ipynb
          - 34_opinions.ipynb
      - section: Published methods
        contents:
          - 09_dispersion.ipynb
          - 12_references.ipynb
          - 18_gap.ipynb
          - 17_rules.ipynb
          - 19_agreement.ipynb
          - 20_stability.ipynb
          - 21_prediction.ipynb
          - 22_indices.ipynb
          - 23_mixtures.ipynb
          - 24_bic.ipynb
      - section: How each is fooled
        contents:
          - 07_datasets.ipynb
          - limits/01_dispersion.ipynb
          - limits/02_nine_points.ipynb
          - limits/03_gap.ipynb
          - limits/04_stability.ipynb
          - limits/05_bic.ipynb
          - limits/06_every_method.ipynb
          - limits/07_verdict.ipynb
      - section: Benchmarks
        contents:
          - benchmarks/01_speed.ipynb
          - benchmarks/02_accuracy.ipynb
          - benchmarks/03_paper.ipynb
          - 25_battery.ipynb
      - section: Inside
        contents:
          - 11_engine.ipynb
          - 10_kmeans.ipynb
          - 06_lanes.ipynb
          - 05_compiling.ipynb
          - 13_clusterers.ipynb
          - 14_leiden.ipynb
          - 15_plan.ipynb
          - 04_parallel.ipynb
          - 08_distances.ipynb
          - 03_sampling.ipynb
          - 16_results.ipynb
          - 39_plots.ipynb
          - 40_result_plots.ipynb
