"""A language server for people who write from sources."""

__version__ = "0.1.0"
