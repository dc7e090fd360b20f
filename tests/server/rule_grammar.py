"""The real server, with a grammar of a few rules whose findings are known beforehand.

It notes each call in the file that JOURNAL names, and does no grammar while the file that GATE names exists.
"""

import os
import re
import sys
import time
from pathlib import Path

from shuddho import Checker, Code, Finding, Suggestion
from shuddho.cli import main
from spell_engine.findings import Trait

RULES = [
    (Trait.NONE, r"(?<=should )of\b", "have"),
    (Trait.NONE, r"\bthe\s+the\b", "the"),
    (Trait.OMISSION, r"(?<=is )teacher\b", "a teacher"),
]


def note(stage):
    with Path(os.environ.get("JOURNAL", os.devnull)).open("a") as journal:
        print(stage, file=journal)


class RuleChecker(Checker):
    def check_spelling(self, paragraphs, on_error=None):
        note("spelling")
        return super().check_spelling(paragraphs, on_error)

    def add_context(self, paragraphs, spelling, on_error=None):
        spelling = Checker.like(self, _checks_grammar=False).add_context(paragraphs, spelling, on_error)
        if not self._checks_grammar:
            return spelling
        note("grammar")
        while "GATE" in os.environ and Path(os.environ["GATE"]).exists():
            time.sleep(0.01)
        return list(map(revised, paragraphs, spelling, strict=True))


def revised(paragraph, spelling):
    if "Break the grammar" in paragraph:
        raise ValueError("a bug")
    added = [
        Finding(*match.span(), Code.GRAMMAR, match[0], f"Write “{fix}”.", (Suggestion(fix, 0.9),)).having(traits)
        for traits, pattern, fix in RULES
        for match in re.finditer(pattern, paragraph)
    ]
    return sorted(added + [one for one in spelling if not paragraph.startswith(" (sic)", one.end)])


if __name__ == "__main__":
    from shuddho.lsp import project

    project.Checker = RuleChecker
    sys.exit(main())
