"""All that one language has for checking grammar, and how its findings stand beside those of spelling."""

from collections.abc import Iterable, Iterator
from typing import Protocol

from spell_engine.arrays import Ints
from spell_engine.findings import Code, Finding, Trait
from spell_engine.grammar.agreement import Agreement
from spell_engine.grammar.corrector import Corrector
from spell_engine.speller import Speller
from spell_engine.words.reading import Reading

_BESIDE = 2  # characters between a word and the next
_BELIEVED = 0.7  # The grammar check knows of more ways to err, so a likely fix of its own wins.


class Grammarian(Protocol):
    def findings(self, reading: Reading, places: Ints) -> Iterator[tuple[int, Finding]]:
        """On the words at `places`, each with its paragraph."""


def grammarians_of(speller: Speller) -> list[Grammarian]:
    found: list[Grammarian] = []
    if speller.pack.has("grammar"):
        found.append(Corrector(speller, speller.pack))
    if (speller.language.folder / "agreement.toml").exists():
        found.append(Agreement(speller))
    return found


def merged(spelling: Iterable[Finding], grammar: Iterable[Finding]) -> list[Finding]:
    """One paragraph's findings. Where two speak of the same words, one gives way."""
    findings = set(spelling)
    for finding in grammar:
        rivals = [one for one in findings if one.start < finding.end + _BESIDE and finding.start < one.end + _BESIDE]
        if all(_gives_way(rival, finding) for rival in rivals):
            findings = findings.difference(rivals) | {finding}
    return sorted(findings)


def _gives_way(rival: Finding, grammar: Finding) -> bool:
    """Grammar cannot be judged beside a misspelling. Of two guesses at real words, the likelier stays."""
    if rival.code is not Code.WRONG_WORD:
        return False
    theirs, ours = rival.suggestions[0], grammar.suggestions[0]
    # These may yet be dropped for where they stand, and then nothing would be left.
    if grammar.traits & (Trait.JARGON | Trait.OMISSION) and Trait.JARGON not in rival.traits:
        return False
    if theirs.text == ours.text:
        return Trait.JARGON in rival.traits & ~grammar.traits or Trait.MIX_UP not in grammar.traits
    return min(theirs.probability, _BELIEVED) < ours.probability
