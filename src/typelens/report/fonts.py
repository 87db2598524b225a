"""The report's font branch."""

from typelens.fonts.glyphs import read_glyphs
from typelens.fonts.sampling import varied_faces
from typelens.fonts.tables import CATALOG, read_split_faces
from typelens.report.awareness import add_awareness
from typelens.report.blocks import Artifacts, Branch
from typelens.report.collection import add_collection
from typelens.report.generation import add_generation
from typelens.report.identification import add_identification
from typelens.report.latent import add_latent_spaces
from typelens.report.two_stream import add_two_stream

SHOWN_FACES = 6


def font_branch(artifacts: Artifacts) -> Branch:
    branch = Branch("Fonts")
    faces = read_split_faces(artifacts["catalog"][0], artifacts["split"][0])
    faces = faces.assign(name=faces["family"] + " " + faces["style"])
    shown = varied_faces(faces[faces["split"] == "test"], SHOWN_FACES)
    glyphs = read_glyphs(artifacts["glyphs"], shown)
    add_collection(branch, artifacts, CATALOG.read(artifacts["catalog"][0]), faces)
    add_identification(branch, artifacts)
    add_awareness(branch, artifacts, faces, shown, glyphs)
    if "fold_scores" in artifacts:
        add_two_stream(branch, artifacts, faces)
    if "latent_errors" in artifacts:
        add_latent_spaces(branch, artifacts, faces)
    add_generation(branch, artifacts, shown, glyphs)
    return branch
