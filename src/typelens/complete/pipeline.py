"""From a few capitals to a font with all of them."""

from dataclasses import dataclass
from io import BytesIO
from pathlib import Path

import numpy as np

from typelens.complete.assembly import add_glyphs, rename
from typelens.complete.drawing import Drawing
from typelens.complete.letters import BOTTOM, TOP
from typelens.complete.model import CompleterModel
from typelens.complete.outlines import corner_size, traced
from typelens.complete.placing import Glyph, aligned, fixed_pitch, placed
from typelens.complete.sources import Source, read_font, read_pictures
from typelens.errors import InputError
from typelens.fonts.tables import LETTERS

INK_GAIN = 1.08  # a forecast is faint where it is unsure, so a cut at exactly a half loses tips and hairlines
GIVE = 0.04  # of a letter's width: its picture and its box are two forecasts of it, and their mean is better


@dataclass(frozen=True)
class Completed:
    name: str
    data: bytes  # a TrueType file
    generated: str
    doubtful: str  # generated letters that the references said too little about


def complete_font(model: CompleterModel, path: Path, family: str | None = None) -> Completed:
    """`path` is a font file or a folder of letter pictures."""
    source = read_pictures(path, model) if path.is_dir() else read_font(path)
    wanted = "".join(letter for letter in LETTERS if letter not in source.pictures)
    glyphs, doubtful = _new_glyphs(model, source, wanted) if wanted else ({}, "")
    try:
        add_glyphs(source.font, glyphs)
        name = rename(source.font, family, path.stem)
        source.font.save(data := BytesIO())
    except InputError:
        raise
    except Exception as error:  # tables are parsed only now, and a damaged one fails in any way
        raise InputError(f"its tables cannot be written again ({error!r})", "unreadable") from error
    return Completed(name, data.getvalue(), wanted, doubtful)


def _new_glyphs(model: CompleterModel, source: Source, wanted: str) -> tuple[dict[str, Glyph], str]:
    cap_height = _cap_height(model, source)
    relative = {letter: box / cap_height for letter, box in source.boxes.items()}
    drawing = Drawing(model, source.pictures, relative, wanted)
    boxes = aligned({letter: cap_height * box for letter, box in drawing.boxes.items()}, source.boxes, cap_height)
    corner = corner_size([picture / 255 for picture in source.pictures.values()])
    pitch = fixed_pitch(source.boxes, "post" in source.font and bool(source.font["post"].isFixedPitch))
    outlines = {letter: traced(INK_GAIN * ink, corner) for letter, ink in drawing.inks.items()}
    return {letter: placed(outlines[letter], boxes[letter], pitch, GIVE) for letter in wanted}, drawing.doubtful


def _cap_height(model: CompleterModel, source: Source) -> float:
    """From the references themselves: an unfinished font's own figure is often its editor's default."""
    guessed = model.guess_boxes(source.pictures)
    by_top = np.median([box[TOP] / guessed[letter][TOP] for letter, box in source.boxes.items()])
    by_size = np.median(
        [np.ptp(box[[BOTTOM, TOP]]) / np.ptp(guessed[one][[BOTTOM, TOP]]) for one, box in source.boxes.items()]
    )
    return float(by_top if by_top > by_size / 2 else by_size)  # the second is for capitals that hang below the line
