"""One file for each LSP feature."""
