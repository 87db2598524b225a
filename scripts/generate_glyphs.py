from typelens.config.schema import Generator
from typelens.fonts.glyphs import stack_faces
from typelens.fonts.tables import GLYPHS, SPLIT
from typelens.generate.few_shot import complete_faces
from typelens.generate.models import load_generator
from typelens.generate.tables import GENERATED
from typelens.workflow.job import Job, rule_script


@rule_script
def main(job: Job) -> None:
    faces = SPLIT.read(job.input("split")).query("split == 'test'")["face"].tolist()
    glyphs = stack_faces(GLYPHS.read_all(job.inputs("glyphs")), faces)
    model, references = load_generator(job.input("model")), job.settings(Generator).references
    GENERATED.write(job.output(), complete_faces(model, faces, glyphs, references, job.seed), loss=job.wildcards.loss)
