from typelens.encoder.model import FontEncoder
from typelens.fonts.tables import GLYPHS
from typelens.layout import SHIPPED_ENCODER
from typelens.search.collection import embed_faces
from typelens.search.tables import EMBEDDINGS
from typelens.workflow.job import Job, rule_script


@rule_script
def main(job: Job) -> None:
    EMBEDDINGS.write(job.output(), embed_faces(FontEncoder(SHIPPED_ENCODER), GLYPHS.read(job.input("glyphs"))))
