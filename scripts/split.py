from typelens.config.schema import Split
from typelens.fonts.split import split_faces
from typelens.fonts.tables import CATALOG, SPLIT
from typelens.workflow.job import Job, rule_script


@rule_script
def main(job: Job) -> None:
    SPLIT.write(job.output(), split_faces(CATALOG.read(job.input("catalog")), job.settings(Split), job.seed))
