"""A project folder: its files, settings and rules, and what may be done in it."""
