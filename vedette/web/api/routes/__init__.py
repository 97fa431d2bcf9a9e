"""Each route has its own part of the OpenAPI document: its docstring, arguments and result."""
