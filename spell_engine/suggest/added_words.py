"""A dictionary's words as fixes. The ranker has never seen them, so the error model alone weighs them."""

from collections.abc import Iterable, Iterator
from math import exp

from spell_engine.speller import Speller
from spell_engine.suggest.candidates import promise
from spell_engine.verdicts import Fix, Verdict
from spell_engine.words.dictionary import Dictionary
from spell_engine.words.reading import Reading
from spell_engine.words.tokens import Mark

_LOG_COUNT = 7.0  # An added word is about as common where it was added as an everyday word is anywhere.
_NO_FIX_PROMISE = -8.0
_DOUBT = 0.7  # for an unheard-of word that is near an added one: enough to underline it, and never sure
_SHORTEST_DOUBTED = 5  # Shorter strings are near one another by chance.


def with_added_words(
    verdicts: Iterable[Verdict], reading: Reading, speller: Speller, dictionary: Dictionary
) -> Iterator[Verdict]:
    """The verdicts on doubtful words, once the dictionary has had its say."""
    for verdict in verdicts:
        word = reading.word(verdict.place)
        if near := dictionary.near(word.key, speller.language, speller.lexicon):
            is_doubted = word.id == Mark.UNKNOWN and len(word.key) >= _SHORTEST_DOUBTED
            if is_doubted and not speller.lexicon.analysis(word.key):
                verdict = verdict._replace(wrong=True, doubt=max(verdict.doubt, _DOUBT))
            verdict = _sharing_with(verdict, word.key, near, speller)
        yield verdict


def _sharing_with(verdict: Verdict, typed: str, near: dict[str, str], speller: Speller) -> Verdict:
    lexicon, errors = speller.lexicon, speller.non_words.generator.errors

    def weight(key: str, log_count: float) -> float:
        return exp(promise(log_count, errors.cost(key, typed)[0]))

    rivals = [fix.key for fix in verdict.fixes[:1]]
    known = exp(_NO_FIX_PROMISE) + sum(weight(key, lexicon.log_count(key)) for key in rivals)
    weights = {form: weight(key, _LOG_COUNT) for key, form in near.items()}
    total = known + sum(weights.values())
    place, added_doubt = verdict.place, min(verdict.doubt, _DOUBT)
    fixes = [Fix(form, added_doubt * one / total, place, place, False, False, True) for form, one in weights.items()]
    fixes += [fix._replace(probability=fix.probability * known / total) for fix in verdict.fixes if fix.key not in near]
    return verdict._replace(fixes=sorted(fixes, key=lambda fix: -fix.probability))
