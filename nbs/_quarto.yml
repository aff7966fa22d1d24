project:
  type: website

format:
  html:
    theme: [cosmo, theme.scss]
    css: styles.css
    toc: true
    html-math-method: mathml
    code-overflow: wrap
    grid:
      sidebar-width: 230px
      body-width: 1000px
      margin-width: 170px

filters: [site.lua]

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
