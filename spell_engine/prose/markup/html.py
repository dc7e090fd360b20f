"""HTML, with the tags of template languages, and the components of Vue, Svelte and Astro."""

import re
from functools import partial

from spell_engine.prose.markup.common import ENTITIES, FRONT_MATTER
from spell_engine.prose.markup.lexer import BREAK, HIDE, ITEM, Mode, Rules, Step, skip_to
from spell_engine.prose.markup.scripts import with_scripts
from spell_engine.prose.markup.tags import Element, Tags, elements
from spell_engine.prose.markup.templates import EXPRESSIONS, TEMPLATE_TAGS
from spell_engine.prose.scan import MARKUP

_ELEMENTS = elements(
    inline="a abbr b bdi bdo big cite data del dfn em font i ins mark nobr q s small span strike strong sub sup time u "
    "wbr link routerlink router-link nuxtlink nuxt-link",
    space="br",
    picture="img input slot",
    code="code kbd samp tt var math svg",
    listing="script style pre textarea xmp listing",
    choice="option",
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
    'property="og:description" content',
    'property="og:title" content',
)
# A button shows its value, and its form may send it.
_BUTTON_VALUES = tuple(f'type="{kind}" value' for kind in ("submit", "button", "reset"))
_BLOCK_NAMES = (
    "template|html|head|body|title|meta|main|header|footer|nav|aside|section|article|div|p|h[1-6r]|[oud]l|li|d[td]"
    "|table|t[rdh]|thead|tbody|tfoot|caption|form|fieldset|legend|label|button|select|optgroup|blockquote|figure"
    "|figcaption|details|summary|dialog|address|source|col|component|transition"
)
# Vue hands a block such as <i18n> to a tool. It is told from a component in the template by having no indent.
_CUSTOM_BLOCK = (
    rf"\n<(?!(?:{_BLOCK_NAMES}|{'|'.join(_ELEMENTS)})[\s/>])(?P<custom>[a-z][\w-]{{0,60}}+)(?![^<>]{{0,400}}/>)"
)


def _element(name: str) -> Element:
    return _ELEMENTS.get(name.lower(), Element.BLOCK)


def _page(templates: Rules, code: Rules) -> Rules:
    return {
        # Links side by side are a menu, not one word.
        r"</a>(?=<a\b)": ITEM,
        **Tags(_element, _ATTRIBUTES, templates, code, literal_attributes=_BUTTON_VALUES).rules,
        "<!---?>": HIDE,
        "<!--": skip_to("--!?>", MARKUP),
        r"<!\[CDATA\[": skip_to(r"\]\]>"),
        "<!": skip_to(">"),
        "</?>": BREAK,
        **ENTITIES,
        **templates,
        **code,
    }


def _skip_custom_block(match: re.Match[str]) -> Step:
    return skip_to(rf"</{match['custom']}>", opening=f"{match[0]}>")


JSX = _page({}, EXPRESSIONS)

scan = Mode({**FRONT_MATTER, **_page(TEMPLATE_TAGS, {})}).scan
scan_vue = partial(with_scripts, Mode({_CUSTOM_BLOCK: _skip_custom_block, **_page(TEMPLATE_TAGS, {})}).scan)
scan_svelte = partial(with_scripts, Mode(_page(EXPRESSIONS, {})).scan)
scan_astro = Mode({**FRONT_MATTER, **JSX}).scan
