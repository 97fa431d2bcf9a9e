from vedette.sources.web.download import Downloader

__all__ = ["Downloader"]
