"""The set-up script, with a record of what it would install in place of pip."""

import shutil

import pytest

import run


@pytest.fixture
def installs(tmp_path, monkeypatch):
    for name in ("pyproject.toml", "constraints.txt"):
        shutil.copy(run.ROOT / name, tmp_path)
    python, asked = tmp_path / "python", []
    for name, value in {"ROOT": tmp_path, "VENV": tmp_path, "PYTHON": python}.items():
        monkeypatch.setattr(run, name, value)
    monkeypatch.setattr("venv.create", lambda *folder, **how: python.touch())
    monkeypatch.setattr("subprocess.call", lambda command, **how: asked.append(command[-1]))
    return asked


def test_it_installs_only_what_is_missing_or_has_changed(installs, tmp_path):
    for extras in ([], [], ["test"], ["test"], [], ["test", "models"], ["test"]):
        run.set_up(*extras)
    assert installs == [".", ".[test]", ".[models,test]"]
    (tmp_path / "constraints.txt").write_text("numpy==3\n")
    run.set_up()
    assert installs[3:] == [".[models,test]"]


def test_a_failed_installation_is_tried_again(installs, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(SystemExit, match="Run this again"):
        patch.setattr("subprocess.call", lambda command, **how: 1)
        run.set_up()
    run.set_up()
    assert installs == ["."]
