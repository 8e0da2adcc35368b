"""LaTeX, with natbib, biblatex, apacite and the writer's own macros."""
