import pytest

from textgauge.bench.representations.language import seems_english


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Where is the parcel that I ordered?", True),
        ("Was ist in dem Paket, das ich also bestellt habe?", False),
        ("Le colis a été livré on ne sait où", False),
        ("我订购的包裹在哪里", False),
        ("12 34", False),
    ],
)
def test_english_is_told_from_other_languages(text, expected):
    assert seems_english([text] * 5000) == expected


def test_an_english_title_here_and_there_does_not_make_chinese_english():
    texts = ["我昨天看了这部电影觉得故事非常精彩演员也很好"] * 40 + ["The Matrix"]
    assert not seems_english(texts)
