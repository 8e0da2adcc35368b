# A changed bibliography or source bears on manuscripts that didn't change, so both hooks check the whole project.
- id: multilo-check
  name: Check citations against their sources
  description: Downloads the on-device judge the first time. After that, only changed claims are judged.
  entry: multilo-ls check
  language: python
  pass_filenames: false
  files: &manuscripts-and-library (?i)\.(md|markdown|mdown|pandoc|qmd|rmd|tex|ltx|latex|rnw|rtex|sty|typ|txt|bib|bibtex|ris|nbib|json|ya?ml|xml|pdf|html?|docx|toml)$
- id: multilo-check-keys
  name: Check citation keys and bibliographies
  description: Loads no model.
  entry: multilo-ls check --no-claims
  language: python
  pass_filenames: false
  files: *manuscripts-and-library
