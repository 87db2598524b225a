from typelens.atomic import write_text
from typelens.tracking.tables import FRAMES, MATCHES, TRACKS
from typelens.tracking.timings import TIMINGS
from typelens.workflow.job import Job, rule_script


@rule_script
def main(job: Job) -> None:
    tables = TRACKS.read(job.input("tracks")), MATCHES.read(job.input("matches")), FRAMES.read(job.input("frames"))
    for suffix, timings in TIMINGS.items():
        write_text(job.output(suffix[1:]), timings(*tables))
