"""Typst, whose markup and code nest in each other."""
