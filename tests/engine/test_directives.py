import pytest

SLIPS = "Close teh door when we recieve it."
BOTH = ["teh", "recieve"]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (f"# {SLIPS}\n\n# shuddho:ignore Recieve", ["teh"]),
        (f"# {SLIPS}\n\n# cSpell:words teh, recieve", []),
        (f"# {SLIPS}  # SHUDDHO:disable-line\n# {SLIPS}", BOTH),
        (f"# {SLIPS}  # shuddho:disable-line teh", ["recieve"]),
        (f"# {SLIPS}  # shuddho:disable-line -- as the client spells it", []),
        (f"# shuddho:disable-next-line\n\n# {SLIPS}\n# {SLIPS}", BOTH),
        (f"# cspell:disable\n# {SLIPS}\n# cspell:enable\n# {SLIPS}", BOTH),
        (f"# {SLIPS}\n# shuddho:disable\n" + f"# {SLIPS}\n" * 500, BOTH),
        (f"# Write `shuddho:disable` to stop it.\n# {SLIPS}", BOTH),
        (f"# shuddho: disable the scan for large folders\n# {SLIPS}", BOTH),
    ],
)
def test_a_directive_silences_just_what_it_names(checker, source, expected, line_end):
    assert [one.word for one in checker.check(source.replace("\n", line_end), "python")] == expected
