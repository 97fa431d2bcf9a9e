from vedette.mirror.versions import BASELINE as BASELINE
