from typelens.fonts.tables import CATALOG
from typelens.search.family_map import lay_out
from typelens.search.tables import EMBEDDINGS, MAP
from typelens.workflow.job import Job, rule_script


@rule_script
def main(job: Job) -> None:
    faces = CATALOG.read(job.input("catalog")).merge(EMBEDDINGS.read_all(job.inputs("embeddings")), on="face")
    MAP.write(job.output(), lay_out(faces, job.seed))
