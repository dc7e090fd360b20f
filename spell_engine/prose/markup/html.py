"""HTML, with the tags of template languages, and the components of Vue, Svelte and Astro."""

from spell_engine.prose.markup.common import ENTITIES, FRONT_MATTER
from spell_engine.prose.markup.lexer import BREAK, Mode, Rules, skip_to
from spell_engine.prose.markup.tags import Element, Tags, elements
from spell_engine.prose.markup.templates import EXPRESSIONS, TEMPLATE_TAGS
from spell_engine.prose.scan import MARKUP

_ELEMENTS = elements(
    inline="a abbr b bdi bdo big cite data del dfn em font i ins mark nobr q s small span strike strong sub sup time u "
    "wbr link routerlink router-link nuxtlink nuxt-link",
    space="br",
    picture="img input slot",
    code="code kbd samp tt var math svg",
    listing="script style pre textarea xmp",
)
_ATTRIBUTES = (
    "alt",
    "title",
    "placeholder",
    "label",
    "summary",
    "aria-label",
    "aria-description",
    'name="description" content',
)


def _element(name: str) -> Element:
    return _ELEMENTS.get(name.lower(), Element.BLOCK)


def _page(templates: Rules, code: Rules) -> Rules:
    return {
        # Links side by side are a menu, not one word.
        r"</a>(?=<a\b)": BREAK,
        **Tags(_element, _ATTRIBUTES, templates, code).rules,
        "<!--": skip_to("-->", MARKUP),
        r"<!\[CDATA\[": skip_to(r"\]\]>"),
        "<!": skip_to(">"),
        "</?>": BREAK,
        **ENTITIES,
        **templates,
        **code,
    }


JSX = _page({}, EXPRESSIONS)

scan = Mode({**FRONT_MATTER, **_page(TEMPLATE_TAGS, {})}).scan
scan_svelte = Mode(_page(EXPRESSIONS, {})).scan
scan_astro = Mode({**FRONT_MATTER, **JSX}).scan
