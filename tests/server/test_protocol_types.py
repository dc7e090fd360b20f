"""lsprotocol's classes are the same whether they are completed at once or on first use."""

import subprocess
import sys

DESCRIBE = """
import attrs
from lsprotocol import converters, types
converter = converters.get_converter()
print(types.Position(1, 2), converter.structure({"line": 3, "character": 4}, types.Position))
for kind in list(types.ALL_TYPES_MAP.values()):
    if isinstance(kind, type) and attrs.has(kind):
        print(kind, [(one.name, one.type, one.default, bool(one.validator)) for one in attrs.fields(kind)])
"""
LAZILY = "from shuddho.lsp.protocol_types import import_lazily; import_lazily()\n"


def output_of(program):
    return subprocess.check_output([sys.executable, "-c", program], text=True).splitlines()


def test_every_class_has_the_same_fields():
    eager = output_of(DESCRIBE)
    assert len(eager) > 500
    assert output_of(LAZILY + DESCRIBE) == eager


def test_making_a_converter_completes_no_class():
    program = (
        "from lsprotocol import converters, types; converters.get_converter(); print(types.Hover.__init__.__name__)"
    )
    assert output_of(LAZILY + program) == ["first_init"]
