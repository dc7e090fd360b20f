"""Documents: prose, with markup in it.

Markdown has a parser of its own. Every other kind of markup is a table of rules for `lexer`.
"""

from functools import cache, partial
from importlib import import_module

from spell_engine.prose.line_ends import scan_with_any_line_ends
from spell_engine.prose.scan import FileKind, Scan, Scanner


@cache
def _scanner(module: str, name: str) -> Scanner:
    """Its module is imported on first use, since most runs need few of them."""
    scanner: Scanner = getattr(import_module(f"{__name__}.{module}"), name)
    return scanner


def _scan(module: str, name: str, source: str) -> Scan:
    return scan_with_any_line_ends(_scanner(module, name), source)


def _kind(ids: str, globs: str, module: str, comment: str = "", scanner: str = "scan") -> FileKind:
    return FileKind(tuple(ids.split()), tuple(globs.split()), partial(_scan, module, scanner), comment)


_HTML_COMMENT = "<!-- {} -->"

PLAIN_TEXT = FileKind(
    ("plaintext", "text"),
    # Licences and lists of authors are left out: their words are not the project's to change.
    ("*.txt", "*.text", "readme", "changelog", "changes", "news", "contributing", "hacking", "faq"),
    partial(_scan, "plain_text", "scan"),
)
KINDS = (
    PLAIN_TEXT,
    _kind(
        "markdown gfm pandoc quarto rmd rmarkdown",
        "*.md *.markdown *.mdown *.mkd *.mdwn *.qmd *.rmd",
        "markdown",
        _HTML_COMMENT,
    ),
    _kind("mdx markdown.mdx", "*.mdx", "mdx", "{/* {} */}"),
    _kind("restructuredtext rst", "*.rst *.rest *.rst.txt", "rst", ".. {}"),
    _kind("asciidoc adoc asciidoctor", "*.adoc *.asciidoc", "asciidoc", "// {}"),
    _kind("latex tex plaintex plain-tex LaTeX", "*.tex *.ltx *.latex", "latex", "% {}"),
    _kind("typst", "*.typ", "typst", "// {}"),
    _kind(
        "html xhtml mhtml htmlangular htmldjango django-html jinja-html liquid handlebars mustache twig nunjucks "
        "erb eruby ejs gohtml gohtmltmpl",
        "*.html *.htm *.xhtml *.html.j2 *.html.jinja *.html.jinja2 *.liquid *.hbs *.handlebars *.mustache *.twig *.njk "
        "*.html.erb *.ejs *.gohtml",
        "html",
        _HTML_COMMENT,
    ),
    _kind("vue vue-html", "*.vue", "html", _HTML_COMMENT, "scan_vue"),
    _kind("svelte", "*.svelte", "html", _HTML_COMMENT, "scan_svelte"),
    _kind("astro", "*.astro", "html", _HTML_COMMENT, "scan_astro"),
    _kind(
        "xml nxml xsl xslt xsd svg docbk xaml",
        "*.xml *.xsd *.xsl *.xslt *.xaml *.resx *.xlf *.xliff *.dita *.dbk *.docbook",
        "xml",
        _HTML_COMMENT,
    ),
    _kind("po pot gettext", "*.po *.pot", "gettext", "# {}"),
    _kind("srt subrip subtitles", "*.srt", "subtitles"),
    _kind("vtt webvtt", "*.vtt", "subtitles"),
    _kind(
        "git-commit gitcommit scminput",
        "commit_editmsg merge_msg tag_editmsg squash_msg notes_editmsg edit_description",
        "commit",
        "# {}",
    ),
    _kind("jjdescription jj-commit", "*.jjdescription", "commit", "JJ: {}"),
)
