"""Wires one open project together."""
