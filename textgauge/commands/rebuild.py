"""`textgauge rebuild`, which scores the catalog for the package."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from textgauge.bench.errors import TextgaugeError
from textgauge.commands.flags import with_flags
from textgauge.commands.score import resumable
from textgauge.registry.scoring.request import ScoreRequest


@with_flags
def rebuild(
    corpora: Annotated[Path, Argument(metavar="CORPORA", help="The folder of corpora.")],
    scratch: Annotated[
        Path, Argument(metavar="SCRATCH", help="A folder for the work; the same one resumes it.")
    ],
    *,
    output: Annotated[
        Path | None,
        Option(metavar="FILE", help="The pack to write. Default: SCRATCH/reference.zip."),
    ] = None,
    corpus: Annotated[
        list[str] | None, Option(metavar="NAME", help="Score only this corpus; may be repeated.")
    ] = None,
    protocol: Annotated[
        list[str] | None, Option(metavar="NAME", help="Score only under this; may be repeated.")
    ] = None,
    methods: Annotated[str, Option(metavar="A,B", help="Run only these methods.")] = "all",
    fine_tune: Annotated[
        bool,
        Option("--fine-tune", help="Run only the fine-tuning, which is otherwise left out."),
    ] = False,
    pack_only: Annotated[
        bool, Option("--pack-only", help="Score nothing; pack what has finished so far.")
    ] = False,
    request: Annotated[ScoreRequest, "jobs"],
) -> None:
    """Compute the results that ship with textgauge, and pack them.

    The pack holds all finished work in SCRATCH, from earlier runs too.
    """
    with resumable():
        from textgauge.maintenance.rebuilding import fine_tuning_steps, run_steps, shipped_steps
        from textgauge.registry.bundles.packing import pack
        from textgauge.registry.db.database import Registry

        registry = Registry(scratch)
        if registry.home == Registry().home:
            raise TextgaugeError(
                f"{scratch} holds your own results, which a rebuild could replace and would pack. "
                "Name another folder for the work."
            )
        if fine_tune and not pack_only:
            run_steps(fine_tuning_steps(corpus or ()), corpora, registry, request.jobs)
        elif not pack_only:
            steps = shipped_steps(corpus or (), protocol or (), methods)
            run_steps(steps, corpora, registry, request.jobs)
        output = output or scratch / "reference.zip"
        try:
            studies = pack(registry, path=output)
        except OSError as error:
            raise TextgaugeError(
                f"The pack cannot be written to {output}: {error.strerror}. Choose another place."
            ) from error
    print(f"Packed {studies} studies into {output} ({output.stat().st_size / 1e6:.1f} MB).")
