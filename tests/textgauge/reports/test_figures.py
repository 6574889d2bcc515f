import re
import struct
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest

from tests.textgauge.reports.made_up import AWKWARD, problem_table
from textgauge.bench.errors import TextgaugeError
from textgauge.registry.db.database import Registry
from textgauge.registry.queries import Results, View
from textgauge.reports.charts import rows, style
from textgauge.reports.charts.drawing import specify
from textgauge.reports.charts.scatter import CROWD, OTHERS, plotted, scatter
from textgauge.reports.figures import FIGURES, render_figure


def texts(chart, columns=2):
    svg = ElementTree.fromstring(render_figure(chart, "svg", columns))
    return ["".join(text.itertext()) for text in svg.iterfind(".//{*}text")]


@pytest.mark.slow
@pytest.mark.parametrize("name", FIGURES)
def test_every_figure_is_valid_and_fits_a_column(scored, whole_task_for, name):
    protocol = "bednar" if name.startswith("active-random") else "standard"
    chart = FIGURES[name].build(
        whole_task_for(name) if FIGURES[name].whole_task else Results(scored, View(protocol))
    )
    chart.to_dict(validate=True)
    svg = render_figure(chart, "svg", 1).decode()
    assert re.search(r'<svg [^>]*width="240pt"', svg)
    assert svg.count('aria-roledescription="point"') >= 2
    assert not re.search(r"NaN|undefined|currentColor|>[^<]*(_pc|max_f1|_needed)", svg)


def test_no_results_give_no_figure():
    results = Results(Registry())
    assert [name for name in FIGURES if FIGURES[name].build(results) is not None] == []


@pytest.mark.parametrize(("columns", "points"), [(1, 240), (2, 490)])
def test_pdf_and_png_have_the_width_of_their_columns(scored, columns, points):
    chart = FIGURES["profiles"].build(Results(scored))
    box = re.search(rb"/MediaBox \[0 0 ([\d.]+)", render_figure(chart, "pdf", columns))
    (pixels,) = struct.unpack(">I", render_figure(chart, "png", columns)[16:20])
    assert float(box[1]) == points
    assert pixels == pytest.approx(points / 72 * 300, abs=1)


@pytest.mark.parametrize(("format", "columns"), [("gif", 1), ("pdf", 3)])
def test_an_unknown_format_or_width_is_refused(scored, format, columns):
    with pytest.raises(TextgaugeError, match="Use"):
        render_figure(FIGURES["profiles"].build(Results(scored)), format, columns)


def test_names_stay_as_typed_and_keep_their_marks():
    frame = problem_table().frame.assign(corpus="any")
    shown = texts(rows.intervals(frame, "labels_needed"))
    assert {*AWKWARD[:3], *AWKWARD[4:], "provisional", "not learnable", "not ranked"} <= set(shown)
    assert "≥ 1,235" in shown


def test_the_scatter_shows_the_points_and_the_fit_of_its_correlation(scored):
    results = Results(scored)
    fits = results.correlation("F_pc", "I_pc")
    pooled = fits.iloc[0]
    chart = scatter(results.problems(), fits, "F_pc", "I_pc")
    points, line = specify(chart)["datasets"].values()
    assert len(points) == pooled["n"] > 10
    assert points["x"].corr(points["y"]) == pytest.approx(pooled["pearson"])
    assert list(line["y"]) == pytest.approx(list(pooled["intercept"] + pooled["slope"] * line["x"]))
    assert any(text.startswith(f"r = {pooled['pearson']:.2f}") for text in texts(chart))


def test_thousands_of_points_keep_their_tooltips(scored):
    results = Results(scored)
    problems = pd.concat([results.problems()] * 60, ignore_index=True)
    chart = scatter(problems, results.correlation("F_pc", "I_pc"), "F_pc", "I_pc")
    spec = specify(chart)
    tooltip = spec["layer"][0]["mark"]["tooltip"]["expr"]
    fields = re.findall(r"datum\.(\w+)", tooltip)
    assert '"Instance profile (I_pc)"' in tooltip
    assert len(fields) == 4 and set(fields) <= set(spec["datasets"]["data0"])
    assert render_figure(chart, "pdf").startswith(b"%PDF")


@pytest.mark.parametrize("log_x", [False, True])
def test_in_a_crowd_only_grey_points_merge_and_their_ink_is_kept(scored, log_x):
    results, x, y = Results(scored), "support_vectors", "I_pc"
    once = plotted(results.problems(), x, y)
    copies = CROWD // len(once) + 1
    crowd = pd.concat([once] * copies, ignore_index=True)
    x = "log_" * log_x + x
    chart = scatter(crowd, results.correlation(x, y), x, y, ["easy"])
    points = specify(chart)["datasets"]["data0"]
    grey = points[points["series"] == OTHERS]
    assert len(points) - len(grey) == (crowd["corpus"] == "easy").sum()
    assert 1 < len(grey) <= len(once)
    assert np.allclose(grey["strength"], 1)
    assert set(zip(grey["problem"], grey["y"], strict=True)) <= set(
        zip(once["problem"], once[y], strict=True)
    )


def test_no_two_highlighted_corpora_share_a_colour_or_a_shape(scored):
    results = Results(scored)
    names = list(results.problems().query("learnable")["corpus"].unique())
    chart = scatter(results.problems(), results.correlation("F_pc", "I_pc"), "F_pc", "I_pc", names)
    encoding = specify(chart)["layer"][0]["encoding"]
    for channel in ("color", "shape"):
        assert len(set(encoding[channel]["scale"]["range"])) == len(names) == len(style.PALETTE)


def test_on_log_axes_the_line_and_r_are_those_of_the_logarithms(scored):
    results, pair = Results(scored), ("log_support_vectors", "log_labels_needed")
    chart = scatter(results.problems(), results.correlation(*pair), *pair)
    points, line = (np.log(data[["x", "y"]]) for data in specify(chart)["datasets"].values())
    assert np.polyfit(*line.T.to_numpy(), 1) == pytest.approx(np.polyfit(*points.T.to_numpy(), 1))
    assert f"r = {points['x'].corr(points['y']):.2f}" in chart.title["text"][0]


def test_among_many_corpora_the_users_own_is_highlighted():
    names = [*style.FEATURED_CORPORA, *(f"other{k}" for k in range(20)), "mine"]
    frame = pd.DataFrame({"corpus": names, "origin": ["reference"] * 27 + ["own"]})
    chosen = style.default_highlights(frame)
    assert "mine" in chosen
    assert len(chosen) == len(style.PALETTE)
