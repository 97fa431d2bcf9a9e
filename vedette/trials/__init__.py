"""Conditions and models, scored against each other on people's labels: `compare` and `improve`."""
