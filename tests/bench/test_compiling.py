import os
import subprocess
import sys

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


def test_stored_machine_code_runs_without_the_compiler_and_new_code_still_compiles(tmp_path):
    def run(argument):
        code = f"""if True:
            import sys
            from textgauge.bench.per_class.kernels.gain import k_log_k
            import numpy as np
            print(k_log_k(2)[2].round(3), "numba.np.arraymath" in sys.modules, end=" ")
            print(k_log_k({argument})[2].round(3))
        """
        environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
        return subprocess.check_output([sys.executable, "-c", code], env=environment, text=True)

    assert run("2") == "1.386 True 1.386\n"
    assert run("np.int32(2)") == "1.386 False 1.386\n"
