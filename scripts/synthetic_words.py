from typelens.config.schema import Words
from typelens.styles.estimator_testing import draw_test_words
from typelens.styles.font_classes import CLASSED_FACES
from typelens.styles.tables import TEST_WORDS
from typelens.synth.words import WordSource
from typelens.workflow.job import Job, rule_script


@rule_script
def main(job: Job) -> None:
    words = WordSource(job.font_folder, CLASSED_FACES.read(job.input("faces")).query("held_out"))
    TEST_WORDS.write(job.output(), draw_test_words(words, job.settings(Words).per_class, job.seed))
