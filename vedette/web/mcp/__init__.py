"""The MCP server: a few tools for an assistant, over the same operations as the API."""
