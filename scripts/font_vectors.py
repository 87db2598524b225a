from typelens.styles.tables import FONT_CLASSES, VECTORS, WINDOWS, WORD_FONTS
from typelens.styles.vectors import font_vectors
from typelens.workflow.job import Job, rule_script


@rule_script
def main(job: Job) -> None:
    fonts = {video: WORD_FONTS.read(path) for video, path in job.by_video("word_fonts").items()}
    VECTORS.write(job.output(), font_vectors(WINDOWS.read(job.input("windows")), fonts), dimensions=FONT_CLASSES)
