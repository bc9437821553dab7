"""Getting the workers ready while this process still imports what it needs."""

from casino_sim.commands.arguments import workers_for
from casino_sim.execution.workers import Workers

_SIMULATING_AND_DRAWING = (
    "casino_sim.studies.tasks",
    "casino_sim.plugins.players",
    "casino_sim.report.charts.canvas",
    "matplotlib.figure",
    "matplotlib.backends.backend_agg",
)


def parlour_workers(jobs: str | None, scheduler: str | None) -> Workers:
    workers = workers_for(jobs, scheduler)
    workers.start_early(_SIMULATING_AND_DRAWING)
    return workers
