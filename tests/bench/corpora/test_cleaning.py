import pytest

from textgauge.bench.corpora.cleaning import clean_text


@pytest.mark.parametrize(
    "text",
    [
        "Note: x\n\nmore",
        "Subject: lunch\n\nat noon",
        "Q: why?\nA: because\n\nend",
        "if a < b and c > d <3",
        "Burlington <BR> and Phillips <P> bid for <Acme Corp>",
        "write to <ann@example.org>, AT&T; or R&D",
        "see http://example.org/?a=1&copy=2",
    ],
)
def test_plain_text_is_untouched(text):
    assert clean_text(text) == text


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("good<br /><br />film", "good film"),
        ("<p>one</p><p><b>T</b>wo &amp; &lt;three&gt;</p>", "one Two & <three>"),
        ("<html><style>p {}</style><!-- <b>no</b> --><script>a<b</script>yes", "yes"),
        ("<html><!-- unclosed >kept<!-- gone -->too", "kept too"),
        ('buy &lt;A HREF="x"&gt;now&lt;/A&gt;', "buy now"),
        ("HTTP/1.0 200 OK\r\nServer: x\r\n\r\n<title>Home</title>", "Home"),
        ("Date: today\nContent-type: text/html\n\nplain", "plain"),
        (
            "Path: a!b\nFrom: A <a@b>\nNewsgroups: x,\n y\nSubject: Hi\n\nBody",
            "From: A <a@b> Subject: Hi Body",
        ),
        ("From a@b Thu Aug 22 12:36:23 2002\nTo: c\nSubject: Hi\n\nBody", "Subject: Hi Body"),
    ],
)
def test_markup_and_headers_go(text, words):
    assert " ".join(clean_text(text).split()) == words
