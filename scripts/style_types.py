from typelens.config.schema import Trends
from typelens.styles.tables import VECTORS
from typelens.trends.style_types import find_types, fit_of_each_k
from typelens.trends.tables import TYPE_FITS, TYPES
from typelens.workflow.job import Job, rule_script


@rule_script
def main(job: Job) -> None:
    vectors, dimensions = VECTORS.read(job.input("vectors")), VECTORS.notes(job.input("vectors"))["dimensions"]
    k = job.settings(Trends).k
    types = find_types(job.wildcards.modality, vectors, dimensions, k, job.seed)
    TYPES.write(job.output("types"), types, dimensions=dimensions)
    TYPE_FITS.write(job.output("fits"), fit_of_each_k(vectors, k, job.seed))
