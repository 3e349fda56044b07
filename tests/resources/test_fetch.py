import hashlib
import io
import subprocess
import sys
import tarfile
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from figlang.errors import InputError
from figlang.resources import Resource, _fetch, catalogue, fetch, read_bytes, read_lines
from figlang.resources._catalogue import PinnedFile

CONTENT = "one\u2028line\r\ntwo".encode()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        if self.server.refusals:
            self.send_error(self.server.refusals.pop())
            return
        content = self.server.files.get(self.path.removeprefix("/owner/repo/abc123/"))
        if content is None:
            self.send_error(404)
            return
        self.send_response(200)
        self.send_header("Content-Length", str(len(content) + self.server.bytes_withheld))
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        pass


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.delenv("FIGLANG_DATA", raising=False)
    monkeypatch.setenv("FIGLANG_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def server(cache, monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.files, server.bytes_withheld = {}, 0
        server.asked, server.refusals = [], []
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setattr(_fetch, "_ORIGIN", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield server
        server.shutdown()


@pytest.fixture
def publish(monkeypatch):
    def publish(content=CONTENT, **options):
        digest = hashlib.sha256(content).hexdigest()
        file = PinnedFile("owner/repo", "abc123", "data/toy.txt", digest, len(content), **options)
        monkeypatch.setitem(
            catalogue(), "toy", Resource("toy", "corpus", "", "", "", {"all": file})
        )

    return publish


def files_in(folder):
    return [path.name for path in folder.rglob("*") if path.is_file()]


def archive_of(members):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        for name, content in members.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return packed.getvalue()


def test_a_fetched_resource_is_then_read_offline(server, cache, publish):
    publish()
    server.files["data/toy.txt"] = CONTENT
    assert fetch("toy") == cache
    server.files.clear()
    assert read_lines("toy") == ["one\u2028line", "two"]


@pytest.mark.parametrize(
    ("served", "withheld", "message"),
    [
        ({"data/toy.txt": b"altered"}, 0, "differs from the published file"),
        ({"data/toy.txt": CONTENT[:4]}, 100, "Could not download toy"),
        ({}, 0, "Could not download toy: 404"),
    ],
    ids=["altered", "cut short", "missing"],
)
def test_a_bad_download_leaves_nothing(server, cache, publish, served, withheld, message):
    publish()
    server.files, server.bytes_withheld = served, withheld
    with pytest.raises(InputError, match=message):
        fetch("toy")
    assert files_in(cache) == []


def test_a_damaged_copy_in_the_cache_is_replaced(server, publish):
    publish()
    server.files["data/toy.txt"] = CONTENT
    (fetch("toy") / "owner/repo/data/toy.txt").write_text("damaged")
    assert read_bytes("toy") == CONTENT


def test_only_the_pinned_member_of_an_archive_is_kept(server, cache, publish):
    publish(archive="all.tar.gz")
    server.files["all.tar.gz"] = archive_of({"other.txt": b"other", "folder/toy.txt": CONTENT})
    assert read_bytes("toy") == CONTENT
    assert files_in(cache) == ["toy.txt"]


@pytest.mark.parametrize("served", [b"not an archive", archive_of({"toy.txt": CONTENT.upper()})])
def test_an_altered_archive_leaves_nothing(server, cache, publish, served):
    publish(archive="all.tar.gz")
    server.files["all.tar.gz"] = served
    with pytest.raises(InputError, match="differs"):
        fetch("toy")
    assert files_in(cache) == []


def test_pieces_are_joined_and_the_cache_serves_as_a_mirror(server, cache, publish, monkeypatch):
    publish(b"a\nb\nc", pieces=3)
    server.files = {"data/0.txt": b"a", "data/1.txt": b"b", "data/2.txt": b"c"}
    monkeypatch.setenv("FIGLANG_DATA", str(fetch("toy")))
    server.files.clear()
    assert read_lines("toy") == ["a", "b", "c"]


def test_a_busy_server_is_asked_again(server, publish):
    publish()
    server.files["data/toy.txt"], server.refusals = CONTENT, [503]
    assert read_bytes("toy") == CONTENT


def test_a_failed_download_of_pieces_resumes(server, cache, publish):
    publish(b"a\nb\nc", pieces=3)
    server.files |= {"data/0.txt": b"a", "data/1.txt": b"b"}
    with pytest.raises(InputError, match="try again to resume"):
        fetch("toy")
    server.files["data/2.txt"], server.asked = b"c", []
    assert read_bytes("toy") == b"a\nb\nc"
    assert server.asked == ["/owner/repo/abc123/data/2.txt"]
    assert files_in(cache) == ["toy.txt"]


def test_a_mirror_is_checked_and_never_topped_up(server, cache, publish, tmp_path, monkeypatch):
    publish()
    server.files["data/toy.txt"] = CONTENT
    monkeypatch.setenv("FIGLANG_DATA", str(tmp_path))
    with pytest.raises(InputError, match="unset FIGLANG_DATA"):
        fetch("toy")
    copy = tmp_path / "owner/repo/data/toy.txt"
    copy.parent.mkdir(parents=True)
    copy.write_text("altered")
    with pytest.raises(InputError, match="differs"):
        fetch("toy")
    assert files_in(cache) == []


def test_an_unknown_name_lists_the_known_ones():
    with pytest.raises(InputError, match=r'no resource "semeval".*semeval2018'):
        fetch("semeval")


def test_every_pin_matches_the_mirror(corpora):
    for resource in catalogue().values():
        assert sum(len(read_bytes(resource.name, part)) for part in resource.files) == resource.size


def test_built_in_lexicons_load_no_heavy_library():
    script = (
        "import sys, figlang.resources as r; r.catalogue(); r.easy_words(); r.polarity_lexicon();"
        "print({'pooch', 'pandas', 'sklearn', 'textstat', 'nltk'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"


def test_the_docs_give_every_resources_credit_and_terms(pytestconfig):
    docs = (pytestconfig.rootpath / "docs" / "data.md").read_text("utf-8")
    for r in catalogue().values():
        assert f"| `{r.name}` | {r.description} | {r.credit} | {r.terms} |" in docs
