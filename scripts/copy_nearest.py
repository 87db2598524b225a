from typelens.fonts.glyphs import read_glyphs
from typelens.fonts.tables import SPLIT
from typelens.generate.nearest import NearestFace
from typelens.generate.references import complete_faces
from typelens.generate.tables import GENERATED
from typelens.workflow.job import Job, rule_script


@rule_script
def main(job: Job) -> None:
    split = SPLIT.read(job.input("split"))
    known, faces = (split[split["split"] == name] for name in ("train", "test"))
    nearest, glyphs = NearestFace(read_glyphs(job.inputs("glyphs"), known)), read_glyphs(job.inputs("glyphs"), faces)
    generated = complete_faces(nearest.alphabet, list(faces["face"]), glyphs, job.params.references, job.seed)
    GENERATED.write(job.output(), generated)
