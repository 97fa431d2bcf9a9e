"""The API under /api/v1. Its routes only parse, call an operation and render."""
