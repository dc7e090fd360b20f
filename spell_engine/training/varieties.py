"""The spellings that a writer who keeps to one variety of a language, such as US English, does not use."""

from collections import defaultdict

from rapidfuzz.distance import OSA

from spell_engine.training.files import rows
from spell_engine.training.recipe import Source
from spell_engine.words.language import Language
from spell_engine.words.rules import all_rewritten


def foreign_spellings(sources: list[Source], language: Language) -> dict[str, str]:
    """From `VARIETY word`, for a word that only other varieties have, to that variety's own spelling.

    Sources with no variety list what is right in all of them.
    """
    own: dict[str, set[str]] = defaultdict(set)
    for source in sources:
        keys = (language.key(row[source.column]) for row in rows(source))
        own[source.variety].update(key for key in keys if not language.kept_ending.search(key))
    shared = own.pop("", set())
    everyone = sorted(shared.union(*own.values()))
    by_key: dict[str, list[str]] = defaultdict(list)
    for word, key in zip(everyone, language.variant_keys(all_rewritten(everyone, language.variety_rules)), strict=True):
        by_key[key].append(word)
    spellings = {}
    for variety, words in own.items():
        for group in by_key.values():
            accepted = [word for word in group if word in words or word in shared]
            for word in set(group).difference(accepted) if accepted else ():
                spellings[f"{variety} {word}"] = min(accepted, key=lambda one: OSA.distance(one, word))
    return spellings
