"""Every effect on the outside world: its intent, its call and its result. `stage.py` sends."""
