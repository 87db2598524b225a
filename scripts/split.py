from typelens.config.schema import Split
from typelens.fonts.split import leave_out_duplicates, split_faces
from typelens.fonts.tables import CATALOG, DUPLICATES, SPLIT
from typelens.workflow.job import Job, rule_script


@rule_script
def main(job: Job) -> None:
    split = split_faces(CATALOG.read(job.input("catalog")), job.settings(Split), job.seed)
    SPLIT.write(job.output(), leave_out_duplicates(split, DUPLICATES.read(job.input("duplicates"))))
