from typelens.config.schema import Trends
from typelens.trends.biclustering import bicluster
from typelens.trends.tables import BICLUSTERS, COOCCURRENCE
from typelens.workflow.job import Job, rule_script


@rule_script
def main(job: Job) -> None:
    cells = COOCCURRENCE.read(job.input("cooccurrence"))
    BICLUSTERS.write(job.output(), bicluster(cells, job.settings(Trends).biclusters, job.seed))
