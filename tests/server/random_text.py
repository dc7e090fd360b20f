"""Pieces of documents, thick with what makes one place speak for another."""

DIRECTIVES = [
    "ignore teh",
    "ignore recieve",
    "disable",
    "enable",
    "disable-line",
    "disable-next-line",
    "disable-line teh",
]
COMMON = [
    *["\n", "\r\n", "\r", "\n\n", "\r\n\r\n", " ", "    ", "\t", "\ufeff", "🎉", "e", ". ", "`", "`frobnicat`"],
    *["teh ", "We recieve mail. ", "It is a peace of cake. ", "আমি বিশ্ববিদ্যলায় যাব। ", "به دانشکاه رفتم. "],
]
# For each kind: how a line of prose is written, how a comment is, and what opens or closes its constructs.
KINDS = {
    "plaintext": ("{}", "{}\n", []),
    "markdown": ("{}", "<!-- {} -->", ["\n```\n", "$", "**", "[", "](teh)", "<!--", "-->", "<div>\n", "\n- ", "\n> "]),
    "python": ("# {}", "# {}\n", ['"""', '"', "#", "(", ")", "\\", "\nfrobnicat = 1\n"]),
    "typescript": ("// {}", "/* {} */", ["/*", "*/", "'", "${", "}", "\nlet frobnicat;\n"]),
    "latex": ("{}", "% {}\n", ["$", "%", "\\begin{verbatim}", "\\end{verbatim}", "\\ref{frobnicat}", "{"]),
    "yaml": ("a: {}", "# {}\n", ["b: |\n", '"', "\n- ", "\nfrobnicat: 1\n"]),
}


def snippet(chance, kind):
    _, comment, constructs = KINDS[kind]
    if chance.random() < 0.4:
        return comment.format(f"shuddho:{chance.choice(DIRECTIVES)}")
    return "".join(chance.choices(COMMON + 2 * constructs, k=chance.randrange(4)))


def run_of_text(chance, kind):
    """Up to a few sections' worth of lines, of paragraphs, or of one long line."""
    gap = chance.choice([" ", " 🎉 ", "\n", "\r\n", "\r", "\n\n", "\n\n    "])
    sentences = chance.choices(
        ["Close teh door.", "We frobnicat the day.", *["The door of the old house was open."] * 6], k=150
    )
    lines = [KINDS[kind][0].format(sentence) + gap for sentence in sentences[: chance.choice([150, 40, 2])]]
    return snippet(chance, kind) + "".join(lines)
