"""The conversation of `fix --interactive`."""

import sys

from shuddho import Finding, ShuddhoError
from shuddho.cli.formats import heading
from shuddho.cli.reports import Report, locate
from shuddho.cli.terminal import complain, printable
from spell_engine.project.checking import Result
from spell_engine.project.fixing import Fix
from spell_engine.project.word_lists import add_entries, project_words, user_words
from spell_engine.project.workspace import Workspace

_HELP = """\
    a number  take that fix; with ! after it, wherever this word comes again
    t         type the right word
    Enter     leave this one
    i         leave this word, wherever it comes again
    a         add the word to the project's dictionary
    u         add the word to your own dictionary
    q         save what was chosen, and quit"""


class Questions:
    def __init__(self, workspace: Workspace) -> None:
        self.has_quit = False
        self._workspace = workspace
        self._left_alone: set[str] = set()
        self._standing: dict[str, str] = {}

    def chosen_fixes(self, name: str, result: Result) -> list[Fix]:
        fixes = []
        for report in locate(name, result.text, result.findings):
            finding = report.finding
            if self.has_quit or finding.word.casefold() in self._left_alone:
                continue
            # In a string, the same fix may need an escape, and is then offered in another form.
            standing = [one.text for one in finding.suggestions if one.text == self._standing.get(finding.word)]
            if text := standing[0] if standing else self._ask(report, result):
                fixes.append((finding, text))
        return fixes

    def _ask(self, report: Report, result: Result) -> str | None:
        finding = report.finding
        choices = {str(number): one.text for number, one in enumerate(finding.suggestions, 1)}
        offered = "  ".join(f"{number}) {text}" for number, text in choices.items())
        _say("", *map(printable, (heading(report), f"    {report.excerpt}", f"    {offered}")))
        while True:
            answer = self._answer("a number, Enter to skip, [t]ype, [i]gnore, [a]dd, [q]uit or ?: ").lower()
            # A Bangla or Persian keyboard types its own digits.
            number = "".join(str(int(sign)) if sign.isdecimal() else sign for sign in answer.removesuffix("!"))
            if number in choices:
                if answer.endswith("!"):
                    self._standing[finding.word] = choices[number]
                return choices[number]
            if answer == "t":
                return self._answer("the right word: ") or None
            self.has_quit |= answer == "q"
            if answer in ("", "q") or (answer in ("i", "a", "u") and self._accept(answer, finding, result)):
                return None
            _say(_HELP)

    def _accept(self, answer: str, finding: Finding, result: Result) -> bool:
        root = self._workspace.root_of(result.job.path) or result.job.path.parent
        try:
            if answer != "i":
                add_entries(project_words(root) if answer == "a" else user_words(), [finding.word])
        except ShuddhoError as error:
            complain(str(error))
            return False
        self._left_alone.add(finding.word.casefold())
        return True

    def _answer(self, prompt: str) -> str:
        """The end of input quits, and so does Ctrl-C, so that no answer is lost."""
        _say(prompt, end="")
        try:
            line = sys.stdin.buffer.readline().decode(errors="replace")
        except KeyboardInterrupt:
            line = ""
        self.has_quit |= not line
        return line.strip()


def _say(*lines: str, end: str = "\n") -> None:
    sys.stdout.flush()
    print(*lines, sep="\n", end=end, file=sys.stderr, flush=True)
