from typelens.config.schema import Words
from typelens.fonts.labels import read_tags
from typelens.fonts.tables import read_split_faces
from typelens.synth.words import WORDS, synthesise_words
from typelens.workflow.job import Job, rule_script


@rule_script
def main(job: Job) -> None:
    faces = read_split_faces(job.input("catalog"), job.input("split"))
    words = synthesise_words(job.font_folder, faces, read_tags(job.places.tags), job.settings(Words), job.seed)
    WORDS.write(job.output(), words)
