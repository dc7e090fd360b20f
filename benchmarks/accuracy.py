"""Score the shipped packs with the referee, through the server, and print the tables of docs/accuracy.md."""

import json
import subprocess

from measuring import SHUDDHO, print_header, print_row, referee_parser, run_referee

CLEAN_TEXT = {"bn": ["prose.txt.xz"], "en": ["prose.txt.xz", "docs.txt.xz", "dialogs.txt.xz"], "fa": ["prose.txt.xz"]}
# A file, and the kinds of error in it that count; none stands for all.
ERRORS = {
    "bn": [
        ("common.tsv", ()),
        ("typed.tsv", ()),
        ("comments.tsv", ()),
        ("swapped.jsonl", ()),
        ("comments.jsonl", ("realword",)),
    ],
    "en": [
        ("toefl.tsv", ()),
        ("commits.jsonl", ("nonword",)),
        ("web.jsonl", ("nonword",)),
        ("swapped.jsonl", ()),
        ("web.jsonl", ("realword",)),
    ],
    "fa": [("nevise.jsonl", ()), ("faspell.tsv", ("word",)), ("swapped.jsonl", ()), ("realword.jsonl", ())],
}
SHARES = ("caught", "first", "top5")
CODES = ("unknown-word", "wrong-word", "nonstandard", "orthography")


def main() -> None:
    arguments = referee_parser(__doc__).parse_args()

    def referee(language: str, name: str) -> dict:
        return run_referee(arguments.referee, "accuracy", "--lang", language, arguments.data / language / "dev" / name)

    print_header("underlines per 1,000 words", *CODES)
    for language in arguments.lang:
        for name in CLEAN_TEXT[language]:
            alarms = referee(language, name)["false_alarms_per_1000"]
            print_row(f"{language} {name}", *(alarms.get(code, 0) for code in CODES))
    print()
    print_header("errors", "count", "% caught", "% fix first", "% in top five", "fixes over 0.95", "% of them right")
    for language in arguments.lang:
        for name, kinds in ERRORS[language]:
            report = referee(language, name)
            groups = [report[kind] for kind in kinds or report.keys() - {"file", "false_alarms_per_1000"}]
            count = sum(one["errors"] for one in groups)
            shares = (sum(one[share] * one["errors"] for one in groups) / count for share in SHARES)
            # The server does not send probabilities, so these come from `eval`, for all the file's errors.
            scored = json.loads(subprocess.check_output([*SHUDDHO, "eval", arguments.data / language / "dev" / name]))
            label = " ".join([language, name, *kinds])
            print_row(label, count, *(f"{share:.1f}" for share in shares), *scored["confident_fixes"].values())


if __name__ == "__main__":
    main()
