"""Report the misspellings in files or standard input. Exit with 0 for none, 1 for findings and 2 for trouble."""

import argparse
import sys
from collections.abc import Iterator

from shuddho import Code, ShuddhoError
from shuddho.cli.engine import add_pack_argument, load_checker
from shuddho.cli.formats import FORMATS, Report, locate
from shuddho.cli.sources import STANDARD_INPUT, read_text
from shuddho.cli.terminal import EXIT_CLEAN, EXIT_FINDINGS, EXIT_TROUBLE, complain

# The other codes rest on a judgement of the sentence, which is too unsure to stop a build.
_FAILING_CODES = (Code.UNKNOWN_WORD, Code.NONSTANDARD, Code.ORTHOGRAPHY)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="*", metavar="PATH", help="a UTF-8 file, or - for standard input (the default)")
    parser.add_argument("--format", choices=FORMATS, default="text", help="default: %(default)s")
    parser.add_argument(
        "--fail-on",
        action="extend",
        nargs="+",
        choices=[code.value for code in Code],
        metavar="CODE",
        help=f"the codes that give exit 1, out of {', '.join(Code)} (default: {' '.join(_FAILING_CODES)})",
    )
    parser.add_argument("--kind", help="markdown or plaintext (default: by the file's name, else plaintext)")
    add_pack_argument(parser)


def run(arguments: argparse.Namespace) -> int:
    from spell_engine.prose import kind_named, kind_of_file

    if not arguments.paths and sys.stdin.isatty():
        raise ShuddhoError("name a file to check, or - for standard input")
    chosen_kind = kind_named(arguments.kind) if arguments.kind else None
    checker = load_checker(arguments)
    codes: set[Code] = set()
    troubles: set[str] = set()

    def note_trouble(error: ShuddhoError) -> None:
        if str(error) not in troubles:
            troubles.add(str(error))
            complain(str(error))

    def reports() -> Iterator[Report]:
        for path in dict.fromkeys(arguments.paths or [STANDARD_INPUT]):
            try:
                text = read_text(path)
            except ShuddhoError as error:
                note_trouble(error)
                continue
            findings = checker.check(text, (chosen_kind or kind_of_file(path)).ids[0], note_trouble)
            codes.update(finding.code for finding in findings)
            yield from locate(path, text, findings)

    FORMATS[arguments.format](reports())
    if troubles:
        return EXIT_TROUBLE
    return EXIT_CLEAN if codes.isdisjoint(arguments.fail_on or _FAILING_CODES) else EXIT_FINDINGS
