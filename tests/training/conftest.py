import random

import pytest

PEOPLE = ["кошка", "собака", "девочка", "мальчик", "учитель", "студент", "бабушка", "дедушка"]
MANNERS = ["утром", "вечером", "сегодня", "медленно", "быстро"]
DEEDS = {
    "читает": ["книгу", "газету", "письмо", "том"],
    "пьёт": ["молоко", "воду", "кофе", "сок"],
    "строит": ["дом", "мост", "башню", "школу"],
    "надевает": ["носок", "маску", "шапку", "пальто"],
}


@pytest.fixture(scope="session")
def russian():
    """Makes lines of a toy Russian, in which том and дом go with different verbs."""

    def lines(count, deeds=DEEDS):
        choose = random.Random(count).choice
        verbs = (choose(list(deeds)) for _ in range(count))
        return "".join(
            f"{choose(PEOPLE).capitalize()} {choose(MANNERS)} {verb} {choose(deeds[verb])}.\n" for verb in verbs
        )

    return lines


@pytest.fixture(scope="session")
def trained(tmp_path_factory, run_in, russian):
    """A folder that holds `text.txt`, the language `ru` trained on it, and its saved `model`."""
    folder = tmp_path_factory.mktemp("язык")
    (folder / "text.txt").write_text(russian(1500), "utf-8")
    done = run_in(folder, "train", "ru", "--text", "text.txt", "--save-model", "model")
    assert (done.returncode, done.stderr) == (0, "")
    return folder
