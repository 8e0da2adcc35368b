"""Extensions: MCP servers that give agents more tools."""
