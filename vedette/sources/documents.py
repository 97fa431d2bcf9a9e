from vedette.sources.web.documents import ACCEPT, document_text

__all__ = ["ACCEPT", "document_text"]
