"""Pandoc Markdown, with what Quarto, R Markdown, bookdown and Manubot add to it."""
