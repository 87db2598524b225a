"""Child processes that do not outlive their parent."""

import os
import threading
import time

POLL_SECONDS = 0.2


def end_with_parent(known: int | None = None) -> None:
    """After a `kill -9`, a worker would otherwise keep Snakemake waiting on its output, and a job would go on to
    write over the next run's results. One that is slow to start needs its parent `known`."""
    parent = known or os.getppid()

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(POLL_SECONDS)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
