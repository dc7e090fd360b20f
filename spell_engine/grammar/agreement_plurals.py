"""Plural endings on nouns that a word of quantity has made plural already."""

import numpy as np

from spell_engine.grammar.agreement_rules import AgreementRules
from spell_engine.speller import Speller
from spell_engine.words.lexicon import Flag

_SHORTEST_SAFE_STEM = 4


def singulars(key: str, next_id: int, rules: AgreementRules, speller: Speller) -> list[str]:
    """The noun without its plural ending, in each case that it may have, likeliest first. Empty if it has none."""
    lexicon, morphology = speller.lexicon, speller.language.morphology
    cut = lexicon.analysis(key)
    if not cut or key.startswith(rules.not_plurals):
        return []
    # শহীদের and জেরা only end like plurals.
    has_longer_stem = any(len(one.stem) > len(cut.stem) for one in morphology.analyses(key, lexicon.classes_of))
    is_headword = len(cut.stem) < _SHORTEST_SAFE_STEM and lexicon.has(lexicon.id(key), Flag.DICTIONARY | Flag.NAME)
    if has_longer_stem or is_headword or lexicon.log_count(cut.stem) <= lexicon.log_count(key):
        return []
    forms = {
        ending: next(form for _, affixes in morphology.endings[ending][""] for form in affixes.attach(cut.stem))
        if ending
        else cut.stem
        for ending in rules.singular_endings.get(cut.ending, [])
    }

    def fit(ending: str) -> float:
        # Few nouns are common enough to have been counted before the next word in each case.
        lefts = np.array([lexicon.id(word) for word in (forms[ending], *rules.stand_ins.get(ending, []))])
        return float(speller.ngrams.attraction(lefts, np.full(len(lefts), next_id)).mean())

    return [forms[ending] for ending in sorted(forms, key=fit, reverse=True)]


def may_count_next(quantifier: str, noun: str, next_tags: list[str], rules: AgreementRules) -> bool:
    """Whether the quantity may be that of what the noun possesses. With no tagger, `next_tags` is empty."""
    opens_noun_phrase = (rules.tags["nouns"] | rules.tags["names"] | rules.tags["adjectives"]).issuperset(next_tags)
    return (
        opens_noun_phrase and noun.endswith(rules.possessor_endings) and quantifier not in rules.quantifiers_of_people
    )
