"""Every download here is of files that the test makes, from a server on loopback."""

import bz2
import hashlib
import io
import tarfile
import threading
import zipfile
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace

import numpy as np
import pytest
from scipy import sparse

from tests.synthetic import topic_frame
from textgauge.bench.corpora.catalog.entries import catalog
from textgauge.bench.corpora.catalog.getting import read_entry
from textgauge.bench.corpora.options import ReadOptions
from textgauge.bench.errors import TextgaugeError


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests += 1
        body = self.server.files.get(self.path[1:])
        if body is None:
            self.send_error(404)
            return
        self.send_response(200)
        self.send_header("Content-Length", str(len(body) + self.server.bytes_withheld))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Handler) as running:
        running.files, running.requests, running.bytes_withheld = {}, 0, 0
        threading.Thread(target=running.serve_forever, args=[0.01], daemon=True).start()
        yield running
        running.shutdown()


@pytest.fixture
def publish(server):
    """The catalog's entry, with each address replaced by one that serves the given bytes."""

    def publish(name, *contents, size=None):
        entry, downloads = catalog()[name], {}
        for (address, sha256), content in zip(entry.downloads.items(), contents, strict=True):
            file = address.rpartition("/")[2]
            server.files[file] = content
            local = f"http://127.0.0.1:{server.server_port}/{file}"
            downloads[local] = sha256 and hashlib.sha256(content).hexdigest()
        return replace(entry, downloads=downloads, size=size)

    return publish


@pytest.fixture
def get(tmp_path):
    def get(entry, folder=None, **options):
        return read_entry(
            entry, ReadOptions(**options), folder=folder, cache=tmp_path / "cache", announce=print
        )

    return get


def tar(files):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz") as archive:
        for name, text in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(text)
            archive.addfile(member, io.BytesIO(text.encode("latin-1")))
    return buffer.getvalue()


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return buffer.getvalue()


def story(number, topics, part="TRAIN"):
    listed = "".join(f"<D>{topic}</D>" for topic in topics)
    return (
        f'<REUTERS TOPICS="YES" LEWISSPLIT="{part}" NEWID="{number}">\n<TOPICS>{listed}</TOPICS>\n'
        f"<TEXT><TITLE>Story {number}</TITLE><BODY>Prices rose.</BODY></TEXT>\n</REUTERS>\n"
    )


def reuters(*stories):
    header = '<!DOCTYPE lewis SYSTEM "lewis.dtd">\n'
    return tar(
        {
            "README.txt": "About the collection.",
            "all-topics-strings.lc.txt": "corn\nwheat\n",
            "cat-descriptions_120396.txt": "What the categories mean.",
            "lewis.dtd": "<!ELEMENT LEWIS>",
            "reut2-000.sgm": header + "".join(stories[:2]),
            "reut2-001.sgm": header + "".join(stories[2:]),
        }
    )


MESSAGES = zipped({"SMSSpamCollection": 'ham\t"See you\r\nspam\tWin £5\r\n', "readme": "About."})
BBC = zipped(
    {"bbc/README.TXT": "About."}
    | {f"bbc/{section}/{k}.txt": f"Item {k}" for section in ("sport", "tech") for k in range(2)}
)


def test_a_download_is_fetched_once_and_names_its_terms(publish, get, server, capsys):
    entry = publish("sms_spam", MESSAGES)
    for _ in range(2):
        reading = get(entry)
        assert (reading.name, reading.corpus.texts) == ("sms_spam", ['"See you', "Win £5"])
    assert server.requests == 1
    assert entry.terms in capsys.readouterr().out


def test_a_damaged_cache_is_fetched_again(publish, get, tmp_path):
    entry = publish("sms_spam", MESSAGES)
    get(entry)
    next((tmp_path / "cache").iterdir()).write_bytes(b"half")
    assert get(entry).corpus.classes == {"ham": 1, "spam": 1}


@pytest.mark.parametrize(
    ("files", "withheld", "cause"),
    [
        ({"smsspamcollection.zip": BBC}, 0, "checksum"),
        ({}, 0, "could not be downloaded.*404"),
        ({"smsspamcollection.zip": MESSAGES[:50]}, 100, "could not be downloaded"),
    ],
    ids=["changed", "gone", "cut short"],
)
def test_a_bad_download_leaves_nothing(publish, get, server, tmp_path, files, withheld, cause):
    entry = publish("sms_spam", MESSAGES)
    server.files, server.bytes_withheld = files, withheld
    with pytest.raises(TextgaugeError, match=cause):
        get(entry)
    assert list((tmp_path / "cache").iterdir()) == []


def test_without_a_checksum_the_counts_must_match_and_a_failure_is_not_kept(publish, get):
    with pytest.raises(TextgaugeError, match=r"2,225 documents in 5 classes.* has 4 in 2"):
        get(publish("bbc_news", BBC, size=[2225, 5]))
    with pytest.raises(TextgaugeError):
        get(publish("bbc_news", b"<html>Sign in to use this network</html>", size=[4, 2]))
    assert get(publish("bbc_news", BBC, size=[4, 2])).corpus.classes == {"sport": 2, "tech": 2}


def test_a_local_copy_goes_before_a_download(publish, get, server, tmp_path):
    topic_frame(40, 2).to_csv(tmp_path / "sms_spam.csv", index=False)
    assert len(get(publish("sms_spam", MESSAGES, size=[40, 2]), tmp_path).corpus) == 40
    with pytest.raises(TextgaugeError, match=r"5,574 documents.* has 40 in 2.*by its path"):
        get(publish("sms_spam", MESSAGES, size=[5574, 2]), tmp_path)
    assert server.requests == 0


def test_a_licensed_corpus_comes_from_the_users_folder(get, tmp_path):
    with pytest.raises(TextgaugeError, match=r"tdt3\.csv.*folder="):
        get(catalog()["tdt3"])
    topic_frame(40, 2).assign(source=["wire", "radio"] * 20).to_parquet(tmp_path / "tdt3.parquet")
    reading = get(catalog()["tdt3"], tmp_path, by="source")
    assert (reading.name, set(reading.corpus.groups)) == ("tdt3", {"wire", "radio"})


def test_newsgroups(publish, get):
    posts = {
        f"20_newsgroups/{g}/{k}": f"Post {k}" for g in ("sci.med", "rec.autos") for k in (1, 2)
    }
    assert get(publish("20newsgroups", tar(posts))).corpus.classes == {"rec.autos": 2, "sci.med": 2}


def test_reuters_top_ten_keeps_the_commonest_topics_of_all_stories(publish, get):
    common = [f"topic{k}" for k in range(10)]
    stories = story(1, [*common, "rare"]), story(2, common, "NOT-USED"), story(3, ["odd"])
    corpus = get(publish("reuters10", reuters(*stories, story(4, [])))).corpus
    assert (len(corpus), corpus.classes) == (2, dict.fromkeys(common, 2))


def test_modapte_keeps_the_topics_of_both_parts(publish, get):
    archive = reuters(
        story(1, ["corn", "rye"]),
        story(2, ["wheat"]),
        story(3, ["corn", "wheat"], "TEST"),
        story(4, ["oats"], "TEST"),
        story(5, ["corn"], "NOT-USED"),
    )
    corpus = get(publish("reuters_modapte", archive)).corpus
    assert (corpus.classes, corpus.parts) == ({"corn": 2, "wheat": 2}, ["train", "train", "test"])


def test_webkb_keeps_four_classes_and_the_university(publish, get):
    kinds = ("course", "faculty", "project", "student", "staff", "other")
    pages = {f"webkb/{k}/{u}/http:^^{u}.html": "<p>Café" for k in kinds for u in ("texas", "misc")}
    whole = get(publish("webkb", tar(pages), size=[8, 4])).corpus
    assert (set(whole.classes), whole.groups) == (set(kinds[:4]), None)
    grouped = get(publish("webkb_by_university", tar(pages), size=[8, 4])).corpus
    assert set(grouped.groups) == {"texas", "misc"}


def test_trec_has_coarse_and_fine_labels(publish, get):
    files = b"LOC:city Where is caf\xe9 ?\nNUM:date When ?\n", b"LOC:state Which state ?\n"
    coarse = get(publish("trec_questions", *files)).corpus
    assert (coarse.classes, coarse.texts[0]) == ({"LOC": 2, "NUM": 1}, "Where is café ?")
    fine = get(publish("trec_questions_fine", *files)).corpus
    assert list(fine.classes) == ["LOC:city", "LOC:state", "NUM:date"]


def test_banking77_joins_its_parts(publish, get):
    rows = b"text,category\nWhere is my new card?,card_arrival\nI forgot my PIN code,pin_blocked\n"
    corpus = get(publish("banking77", rows, rows.replace(b"my", b"our"))).corpus
    assert sorted(corpus.parts) == ["test", "test", "train", "train"]


def test_industry_sector_joins_its_parts(publish, get):
    files = bz2.compress(b"1 1:0.5 3:0.2\n2 2:0.7\n"), bz2.compress(b"105 1:0.1 4:0.9\n")
    corpus = get(publish("industry_sector", *files, size=[3, 3])).corpus
    assert (corpus.matrix.shape, list(corpus.classes)) == ((3, 4), ["1", "105", "2"])


def test_rcv1_is_scikit_learns_training_part(get, monkeypatch):
    def fetch_rcv1(*, data_home, subset):
        assert subset == "train"
        return SimpleNamespace(
            data=sparse.csr_matrix([[0.6, 0.8], [1.0, 0.0]]),
            target=sparse.csr_matrix([[1, 0, 1], [0, 1, 0]]),
            target_names=np.array(["C11", "ECAT", "M14"], dtype=object),
        )

    monkeypatch.setattr("sklearn.datasets.fetch_rcv1", fetch_rcv1)
    assert get(catalog()["rcv1"]).corpus.labels == [("C11", "M14"), ("ECAT",)]
