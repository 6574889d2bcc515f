"""The shape of the imports. import-linter checks the layers."""

from graphlib import CycleError, TopologicalSorter

import grimp
import pytest


def test_no_modules_import_each_other_in_a_circle():
    graph = grimp.build_graph("textgauge", exclude_type_checking_imports=True, cache_dir=None)
    assert graph.direct_import_exists(
        importer="textgauge.registry.scoring.request", imported="textgauge.bench.errors"
    )
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    try:
        TopologicalSorter(imports).prepare()
    except CycleError as error:
        pytest.fail(" is imported by ".join(error.args[1]))
