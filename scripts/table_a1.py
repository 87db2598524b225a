from typelens.tracking.evaluation import table_a1
from typelens.tracking.tables import TABLE_A1, TRACK_SCORES
from typelens.workflow.job import Job, rule_script


@rule_script
def main(job: Job) -> None:
    paths = job.inputs("scores")
    problems = [notes["problem"][1] for notes in map(TRACK_SCORES.notes, paths) if notes]
    table = table_a1(TRACK_SCORES.read_all(paths))
    TABLE_A1.write(job.output(), table, videos=len(paths) - len(problems), problems=problems)
