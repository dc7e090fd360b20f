"""Tell a comment that is written in whole sentences from a note."""

from spell_engine.prose.scan import pattern

_SENTENCE_END = r"""[.!?](?<!\.\w\.)["')]*+(?=\s++[^\sa-z]|\s*+\Z)"""
_ARTICLE = r"\b(?:[Tt]he|[Aa]n?)(?=\s)"


def is_running_prose(paragraph: str) -> bool:
    """Whether it has two sentences or more, and evidently uses articles."""
    sentences = len(pattern(_SENTENCE_END).findall(paragraph))
    return sentences >= 2 and len(pattern(_ARTICLE).findall(paragraph)) >= max(2, sentences * 2 // 3)
