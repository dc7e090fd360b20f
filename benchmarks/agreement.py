"""Count the Bangla agreement rules' alarms on published text, and the errors that they catch once put into it."""

import argparse
import random
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from measuring import print_header, print_row
from shuddho import Checker, Finding
from spell_engine.checker import in_batches
from spell_engine.grammar.agreement import Agreement
from spell_engine.grammar.agreement_rules import AgreementRules
from spell_engine.training.files import lines
from spell_engine.words.stream import Stream

CLEAN = {
    "news": "dev/prose*",
    "Wikipedia": "corpus/modern-wikipedia-*",
    "other modern text": "corpus/modern-[dfgnstu]*",
    "novels and stories": "corpus/classic-[ab]*",
    "সাধু novels": "corpus/classic-sadhu-[bm]*",
}
SPOILED = {"everyday sentences": "corpus/modern-[ts][at][to]*", "news": "corpus/modern-news*"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the Bangla data folder")
    parser.add_argument("--pack", action="append", default=[])
    parser.add_argument("--lines", type=int, default=12_000, help="of each kind of text, at most")
    parser.add_argument("--show", action="store_true", help="print each alarm")
    arguments = parser.parse_args()
    checker = Checker(arguments.pack)
    language = next(one for one in checker.languages if one.code == "bn")
    speller = checker.speller(language)
    checks = [Agreement(speller), Agreement(speller, uses_tags=False)]
    seconds = Counter()

    def text_of(pattern: str) -> list[str]:
        text = [line for path in sorted(arguments.data.glob(pattern)) for line in lines(path)]
        return random.Random(0).sample(text, min(len(text), arguments.lines))

    def findings(paragraphs: list[str]) -> list[list[tuple[str, Finding]]]:
        found = [[] for _ in checks]
        for batch in in_batches(paragraphs, 40_000):
            reading, places = speller.read(Stream(batch, checker.tokenizer))
            for check, own in zip(checks, found, strict=True):
                start = time.process_time()
                own += [(batch[paragraph], finding) for paragraph, finding in check.findings(reading, places)]
                seconds[check] += time.process_time() - start
        return found

    print_header("text", "words", "alarms", "per 1,000 words", "alarms without tags")
    total = 0
    for name, pattern in CLEAN.items():
        text = text_of(pattern)
        words, (alarms, untagged) = sum(len(line.split()) for line in text), findings(text)
        total += words
        print_row(name, words, len(alarms), f"{1000 * len(alarms) / words:.2f}", len(untagged))
        for line, finding in alarms if arguments.show else ():
            before, after = line[max(finding.start - 60, 0) : finding.start], line[finding.end : finding.end + 12]
            print(f"  {before}[{finding.word} → {finding.suggestions[0].text}]{after}")
    print(f"\n{total / seconds[checks[0]]:,.0f} words a second of processor time\n")

    print_header("text", "errors", "% caught", "% fix first", "% caught without tags")
    rules = AgreementRules(language)
    for name, pattern in SPOILED.items():
        errors = dict(spoiled(text_of(pattern), checker, rules))
        hits, untagged = (
            [(line, one) for line, one in own if one.start == errors[line][0]] for own in findings(list(errors))
        )
        fixed = [
            line
            for line, one in hits
            if language.variant_keys([language.key(one.suggestions[0].text)])
            == language.variant_keys([errors[line][1]])
        ]
        print_row(name, len(errors), *(f"{100 * len(some) / len(errors):.1f}" for some in (hits, fixed, untagged)))


def spoiled(text: list[str], checker: Checker, rules: AgreementRules) -> Iterator[tuple[str, tuple[int, str]]]:
    """Lines in which the first verb that agrees with a pronoun before it has another person, with its place and key."""
    choose = random.Random(0).choice
    language = next(one for one in checker.languages if one.code == "bn")
    for line in text:
        persons: list[int] = []
        for start, end in checker.tokenizer.spans(line):
            key = language.key(line[start:end])
            persons = [] if key in "।?!" else rules.subjects.get(key, persons)
            # A participle or an infinitive is the verb only at the end of the sentence.
            if (key in rules.verbs.linking or key in rules.verbs.conditionals) and line[end : end + 1] not in "।?!":
                continue
            if forms := [form for form in rules.verbs.finite(key) if form.person in persons]:
                others = {forms[0].for_person(person) for person in range(len(rules.persons))} - {None}
                wrong = [one for one in sorted(others) if all(f.person not in persons for f in rules.verbs.finite(one))]
                yield line[:start] + choose(wrong) + line[end:], (start, key)
                break


if __name__ == "__main__":
    main()
