"""The agent loop, its context and its tools."""
