from typelens.fonts.duplicates import near_duplicates
from typelens.fonts.glyphs import read_glyphs
from typelens.fonts.tables import CATALOG, DUPLICATES
from typelens.workflow.job import Job, rule_script


@rule_script
def main(job: Job) -> None:
    faces = CATALOG.read(job.input("catalog")).query("status == 'ok'")
    found = near_duplicates(faces, read_glyphs(job.inputs("glyphs"), faces)) if len(faces) else DUPLICATES.of()
    DUPLICATES.write(job.output(), found)
