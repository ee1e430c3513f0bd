"""The benchmark's report cannot flatter. `.ci/run` runs the benchmark itself, with `--quick`."""

import pytest

from benchmarks.report import Figure, Headline, failures, reporting_failure, tables


@pytest.mark.parametrize(
    ("figure", "met"),
    [
        (Figure("draw", 6.2, "ms", 2, target=3), "**no**"),
        (Figure("draw", 5.6, "ms", 2, target=3, aim=2.5), "yes, not the aim"),
        (Figure("rate", 290, "", 1000, target=0.3, more_is_better=True), "**no**"),
        (Figure("memory", 500, "MB", target=500), "yes"),
    ],
)
def test_a_target_applies_to_the_ratio_if_there_is_one(figure, met):
    assert str(figure).endswith(f"| {met} |")


async def test_the_worst_figure_leads_and_so_does_a_failure():
    async def measure():
        for megabytes in (120, 884, 130):
            yield Figure("peak", megabytes, "MB", target=500, headline=Headline.PEAK_MEMORY)
        raise TimeoutError

    rows = [row async for row in reporting_failure("imports", measure())]
    leading, _ = tables(rows).split("## Every figure")
    assert leading.strip().splitlines()[4:] == [
        f"| {Headline.PEAK_MEMORY} | 884 MB |  |  | ≤ 500 MB | **no** |",
        "| imports | TimeoutError |  |  |  | **failed** |",
    ]
    assert failures(rows) == rows[-1:]
