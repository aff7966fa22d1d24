website:
  sidebar:
    contents:
      - index.ipynb
      - section: Guides
        contents: tutorials/*.ipynb
      - section: How each method is fooled
        contents: limits/*.ipynb
      - api.ipynb
      - section: Benchmarks
        contents: benchmarks/*.ipynb
      - section: "cli: the command"
        contents: cli/*.ipynb
      - section: "estimator: scikit-learn"
        contents: estimator/*.ipynb
      - section: "explorers: widgets"
        contents: explorers/*.ipynb
      - section: "show: plots and report"
        contents: show/*.ipynb
      - section: "io: files"
        contents: io/*.ipynb
      - section: "verdict: assess"
        contents: verdict/*.ipynb
      - section: "validation: test data"
        contents: validation/*.ipynb
      - section: "methods: as published"
        contents: methods/*.ipynb
      - section: clusterers
        contents: clusterers/*.ipynb
      - section: kernels
        contents: kernels/*.ipynb
      - section: core
        contents: core/*.ipynb
