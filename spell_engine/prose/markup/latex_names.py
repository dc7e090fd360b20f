"""LaTeX's commands and environments, by what their arguments hold. The strings are patterns."""

INLINE_TEXT = (
    "emph|text(?:bf|it|sl|sc|sf|rm|up|md|normal|superscript|subscript|bengali|bangla|persian|farsi|english)?"
    "|underline|uline|sout|hl|mbox|hbox|fbox|enquote|alert|hyperref|only|uncover|lr|rl|LR|RL|Make(?:Upper|Lower)case"
)
HEADINGS = (
    "part|chapter|(?:sub){0,2}section|(?:sub)?paragraph|(?:sub|frame|framesub)?title|(?:sub)?caption"
    "|marginpar|todo|keywords|centerline|opening|closing"
)
NOTES = "footnote(?:text)?|thanks|epigraph"
TEXT_AFTER_ONE = "href|textcolor|colorbox|foreignlanguage|hyperlink|hypertarget|parbox|raisebox|scalebox|rotatebox"
TEXT_AFTER_TWO = "multicolumn|multirow|resizebox|fcolorbox|addcontentsline"

CODE = (
    "texttt|code|lstinline|mintinline|ensuremath|SI|si|qty|num|unit|ce|[gG]ls(?:pl)?|ac[slfp]*|acr(?:short|long|full)"
)
REFERENCES = r"\w*[cC]ite\w*|(?!href|hyperref)\w*ref(?:range)?|includegraphics|email"
INVISIBLE = "label|index|glossary|[hv]space|color|pagestyle|thispagestyle|bibitem|cline|cmidrule|selectlanguage|rule"
SET_UP = (
    r"documentclass|usepackage|RequirePackage|input|include(?:only|pdf)?|inputminted|lstinputlisting|bibliography\w*"
    r"|hyphenation|addbibresource|graphicspath|author|address|affiliation|institute|addto\w+|At(?:Begin|End)\w+"
    r"|(?:re)?new(?!line|page)\w+|(?:provide|Provide|Declare|New|Renew|define|set|use)\w+|\w+(?:set|setup)|geometry"
)

# TeX passes over spaces before an argument. These are often written with some.
SPACED = r"label|[a-z]*cite[a-z]*|(?:eq|page|auto|[cC])?ref|usepackage|documentclass|includegraphics|input|bibliography"

DEFINITIONS = r"[egx]?def|(?:re)?newcommand\*?|providecommand|newfontfamily|setlength"

BREAKS = "par|newpage|clear(?:double)?page|maketitle|tableofcontents|appendix|(?:big|med|small)skip|[hv]fill|and|bye"
BREAKS_IN_TABLES = "newline|hline|(?:top|mid|bottom)rule"
SWITCHES = (
    r"bf|it|em|rm|sc|sf|sl|\w\w(?:series|shape|family)|normalfont|tiny|\w+size|small|(?i:large|huge)|centering"
    r"|ragged\w+|(?:no)?indent|q?quad|relax|protect|xspace|(?:line|page)break|pause|footnotemark"
)

MATH_ENVIRONMENTS = (
    r"(?:equation|align|x{0,2}alignat|flalign|gather|multline|eqnarray|IEEEeqnarray|displaymath|math|dmath|tikzcd)\*?"
)
VERBATIM_ENVIRONMENTS = (
    r"(?i:\w*(?:verbatim|listing|code|picture)|minted|alltt|comment|filecontents|algorithmic|axis|circuitikz|forest"
    r"|asy|thebibliography|S(?:input|output))\*?"
)
TITLED_ENVIRONMENTS = frozenset({"frame", "block", "alertblock", "exampleblock"})
