"""Plural endings on nouns that a word of quantity has made plural already."""

from spell_engine.grammar.agreement_rules import AgreementRules
from spell_engine.speller import Speller
from spell_engine.words.lexicon import Flag

_SHORTEST_SAFE_STEM = 4


def singulars(key: str, rules: AgreementRules, speller: Speller) -> list[str]:
    """The noun without its plural ending, in each case that it may have. Empty if it has no such ending."""
    lexicon, morphology = speller.lexicon, speller.language.morphology
    cut = lexicon.analysis(key)
    if not cut or key.startswith(rules.not_plurals):
        return []
    # শহীদের and জেরা only end like plurals.
    has_longer_stem = any(len(one.stem) > len(cut.stem) for one in morphology.analyses(key, lexicon.classes_of))
    is_headword = len(cut.stem) < _SHORTEST_SAFE_STEM and lexicon.has(lexicon.id(key), Flag.DICTIONARY | Flag.NAME)
    if has_longer_stem or is_headword or lexicon.log_count(cut.stem) <= lexicon.log_count(key):
        return []
    return [
        next(form for _, affixes in morphology.endings[ending][""] for form in affixes.attach(cut.stem))
        if ending
        else cut.stem
        for ending in rules.singular_endings.get(cut.ending, [])
    ]
