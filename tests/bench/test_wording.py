from textgauge.bench.wording import excerpt, first_few, listed


def test_lists_read_as_english():
    assert [listed(list("abc"[:n])) for n in (1, 2, 3)] == ["a", "a and b", "a, b and c"]


def test_what_is_cut_says_so():
    assert [first_few(list("abc"), most) for most in (2, 3)] == ["a, b and 1 more", "a, b, c"]
    assert [excerpt("one\n two", length) for length in (5, 7)] == ["one t…", "one two"]
