"""Stored results rest on the terms that texts were given, so those may not change unannounced."""

import hashlib

from textgauge.bench.corpora.corpus import Corpus
from textgauge.bench.protocols import PROTOCOLS, TERMS_VERSION, derive_protocol
from textgauge.bench.representations.terms import count_terms

# If this test fails, raise TERMS_VERSION and add a line. Never edit one.
DIGESTS = {1: "5ef753f83392"}
TEXTS = [
    "The runners weren't running; e-mail a@b.org, pay $1,000.50 by 3rd_May (really)!",
    "Straße İstanbul ΟΔΟΣ cafe\u0301 café ﬁn Привет مرحبا नमस्ते ２０ x²",
    "自然语言处理 ひらがなとカタカナ ภาษาไทย 한국어 문장 iPhone手机",
    "good👍🏽 ❤️ 👨‍👩‍👧 🇩🇪🇫🇷 a\u00a0b c\u200bd",
    "From: ann@x.org\nPath: a!b\nSubject: Re: tea\n  and cake\nLines: 2\n\nNote: the body",
    "HTTP/1.0 200 OK\nServer: a\n\n<html><style>p {}</style><b>bo</b>ld<br>text<!-- no --></html>",
    "Note: <IBM> rose &amp; fell &#233; &eacute; &nosuch; 1 < 2",
    "&lt;p&gt;escaped&lt;/p&gt; markup",
    "",
]


def test_cleaning_and_tokens_do_not_change_without_a_new_version():
    corpus, found = Corpus([("a",)] * len(TEXTS), TEXTS), []
    derived = derive_protocol(ngrams=2, stem="german", stop_words=["weren't"], clean=False)
    for protocol in (*PROTOCOLS.values(), derived):
        counts = count_terms(corpus, protocol.terms)
        found += [counts.vocabulary, counts.matrix.toarray().tolist(), counts.fingerprints.tolist()]
    assert hashlib.sha256(ascii(found).encode()).hexdigest()[:12] == DIGESTS[TERMS_VERSION]
