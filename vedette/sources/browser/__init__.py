"""Not a kind of its own: `render: true`, which reads a page in Chromium. `render.py` is the way in."""
