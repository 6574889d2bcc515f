from textgauge.bench.kernels import compiling


def test_machine_code_of_earlier_kernels_is_removed_and_that_of_others_kept(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    find_folder = compiling._cache_folder.__wrapped__
    earlier = find_folder()
    others = {tmp_path / "kernels-0123456789ab-0123456789ab", tmp_path / "notes"}
    for folder in others:
        folder.mkdir()
    monkeypatch.setattr(compiling, "version", lambda package: "a later one")
    later = find_folder()
    assert later != earlier and set(tmp_path.iterdir()) == {later, *others}
