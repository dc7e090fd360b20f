"""Where the network's advice is not to be trusted, for what it cannot see: markup, code and unfinished sentences."""

from typing import NamedTuple

from spell_engine.grammar.vocabulary import Vocabulary
from spell_engine.words.reading import Reading, Shape
from spell_engine.words.tokens import Mark

_LONGEST_SENTENCE = 200


class Advice(NamedTuple):
    """To put `word` before the token at `place`, or in its stead. With no word, the token is to go."""

    place: int
    word: str
    is_inserted: bool
    kind: str
    probability: float
    doubt: float


class Restraint:
    def __init__(self, reading: Reading, vocabulary: Vocabulary) -> None:
        self._reading, self._stream = reading, reading.stream
        self._vocabulary, self._usage = vocabulary, vocabulary.usage

    def allows(self, advice: Advice) -> bool:
        place, ids, usage = advice.place, self._reading.ids, self._usage
        key, kind = self._reading.word(place).key, usage.kinds[advice.kind]
        if advice.word in usage.articles and key in usage.articles:
            return self._vocabulary.article_before(self._stream.tokens[place + 1]) == advice.word
        if not advice.word and key == self._reading.word(place - 1).key:
            return self._is_plain_repeat(place)
        if kind.is_local:
            return True
        # A sentence that opens with its verb leaves the subject unsaid: Returns the size.
        if kind.needs_subject and self._reading.opens_sentence(place) and key not in usage.small_words:
            return False
        # Code may be any part of speech, and a word could go on either side of a quotation mark or a bracket.
        if Mark.OTHER in ids[place - 1 : place + 2] or (
            advice.is_inserted and ids[place - 1] in (Mark.QUOTE, Mark.CLOSE)
        ):
            return False
        if self._stream.tokens[place - 1] in usage.constants or (not advice.word and self._may_be_variable(place)):
            return False
        return self._is_finished(place, _LONGEST_SENTENCE if advice.is_inserted else 2)

    def _is_plain_repeat(self, place: int) -> bool:
        """Not as in “a how-to to read”, “click Save As as shown”, “**Log on** on page 2”, or two columns."""
        reading, stream = self._reading, self._stream
        paragraph, start, _ = stream.locate(place)
        between = stream.paragraphs[paragraph][stream.locate(place - 1)[2] : start]
        is_alike = reading.shapes[place - 1] == reading.shapes[place] or reading.opens_sentence(place - 1)
        is_in_compound = Mark.HYPHEN in (reading.ids[place - 2], reading.ids[place + 1])
        return bool(is_alike and not is_in_compound and (between == " " or "\n" in between or "\r" in between))

    def _may_be_variable(self, place: int) -> bool:
        """As in “divide a into two”."""
        reading = self._reading
        is_letter = len(reading.word(place).key) == 1 and reading.shapes[place] == Shape.LOWER
        return is_letter and reading.word(place + 1).key in self._usage.after_variable

    def _is_finished(self, place: int, reach: int) -> bool:
        """A sentence may be half typed, and with no stop at all it may be a heading or a label."""
        rest = self._reading.ids[place + 1 : place + 1 + reach].tolist()
        if Mark.NOTHING not in rest:
            return True
        end = rest.index(Mark.NOTHING)
        return Mark.STOP in rest[:end] or self._stream.tokens[place + end] == ":"
