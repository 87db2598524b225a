from typelens.config.schema import Trends
from typelens.styles.tables import VECTORS
from typelens.trends.style_types import find_types
from typelens.trends.tables import TYPES
from typelens.workflow.job import Job, rule_script


@rule_script
def main(job: Job) -> None:
    vectors, dimensions = VECTORS.read(job.input("vectors")), VECTORS.notes(job.input("vectors"))["dimensions"]
    types = find_types(vectors, dimensions, job.settings(Trends).k, job.seed)
    TYPES.write(job.output(), types, dimensions=dimensions)
