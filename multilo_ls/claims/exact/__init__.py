"""Checks that are made in code, with no model."""
