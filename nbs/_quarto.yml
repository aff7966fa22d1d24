project:
  type: website

format:
  html:
    theme: cosmo
    css: styles.css
    toc: true
    html-math-method: mathml
    code-overflow: wrap

filters: [links.lua]

website:
  search: true
  page-navigation: true
  navbar:
    background: primary
    search: true
  sidebar:
    style: floating
    collapse-level: 1

metadata-files: [nbdev.yml, sidebar.yml]
