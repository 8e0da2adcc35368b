"""LSP. Handlers translate; the workspace decides."""
