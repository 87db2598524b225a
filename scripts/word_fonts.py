from typelens.styles.tables import WORD_FONTS
from typelens.styles.word_fonts import estimate_word_fonts
from typelens.tracking.tables import SIGHTINGS
from typelens.workflow.job import Job, rule_script


@rule_script
def main(job: Job) -> None:
    WORD_FONTS.write(job.output(), estimate_word_fonts(SIGHTINGS.read(job.input("sightings")), job.places.estimator))
