from typelens.styles.tables import MODALITIES, WINDOWS
from typelens.trends.cooccurrence import count_cooccurrence, label_windows
from typelens.trends.tables import COOCCURRENCE, TYPES
from typelens.workflow.job import Job, rule_script


@rule_script
def main(job: Job) -> None:
    types = {modality: TYPES.read(job.input(modality)) for modality in MODALITIES}
    COOCCURRENCE.write(job.output(), count_cooccurrence(label_windows(types, WINDOWS.read(job.input("windows")))))
