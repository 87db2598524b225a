"""A picture of a completed font that tells the generated letters from the designer's own."""

from io import BytesIO

from PIL import Image, ImageDraw, ImageFont

from typelens.complete.pipeline import Completed
from typelens.fonts.raster import label_font, open_font
from typelens.fonts.tables import LETTERS

WIDTH, MARGIN = 1600, 40  # pixels
ROWS = ("ABCDEFGHI", "JKLMNOPQR", "STUVWXYZ")
LINES = ("SPHINX OF BLACK QUARTZ", "JUDGE MY VOW")
OWN, GENERATED, DOUBTFUL = "#000000", "#1760c4", "#c2410c"
TRIAL_EM = 100


def specimen_of(font: Completed) -> Image.Image:
    """Set in the finished file. A bar under each generated letter marks it for those who cannot tell the colours."""
    colours = dict.fromkeys(font.generated, GENERATED) | dict.fromkeys(font.doubtful, DOUBTFUL)
    large, small = _sized(font, ROWS, 0.7, 200), _sized(font, LINES, 0.8, 80)
    heights = [face.getbbox(LETTERS, anchor="ls") for face in (large, small)]
    steps = [round(1.25 * (bottom - top)) + 16 for _, top, _, bottom in heights]
    sheet = Image.new("RGB", (WIDTH, 3 * MARGIN + 50 + len(ROWS) * steps[0] + len(LINES) * steps[1]), "white")
    pen, label = ImageDraw.Draw(sheet), label_font(24)
    keys = [(" ".join(font.name.split()), OWN), (f"{len(font.generated)} generated: underlined", GENERATED)]
    keys += [("doubtful: underlined twice", DOUBTFUL)] if font.doubtful else []
    x = MARGIN
    for text, colour in keys:
        pen.text((x, MARGIN), text, colour, label)
        x += round(label.getlength(text)) + MARGIN
    y = 2 * MARGIN + 30
    for row in ROWS:
        gap, x = (WIDTH - 2 * MARGIN - large.getlength(row)) / len(ROWS[0]), MARGIN
        for letter in row:
            advance = round(large.getlength(letter))
            pen.text((x, y - heights[0][1]), letter, colours.get(letter, OWN), large, anchor="ls")
            for bar in range((letter in font.generated) + (letter in font.doubtful)):
                level = y + heights[0][3] - heights[0][1] + 10 + 7 * bar
                pen.line((x, level, x + advance, level), colours[letter], 3)
            x += advance + round(gap)
        y += steps[0]
    for line in LINES:
        x = MARGIN
        for word in line.split():  # the font may have no space
            pen.text((x, y + MARGIN // 2 - heights[1][1]), word, OWN, small, anchor="ls")
            x += round(small.getlength(word) + steps[1] / 4)
        y += steps[1]
    return sheet


def _sized(font: Completed, lines: tuple[str, ...], fill: float, tallest: int) -> ImageFont.FreeTypeFont:
    """As large as fits the width, with capitals that are at most so many pixels tall."""
    trial = open_font(BytesIO(font.data), TRIAL_EM)
    _, top, _, bottom = trial.getbbox(LETTERS)
    scale = min(fill * WIDTH / max(1, *map(trial.getlength, lines)), tallest / max(1, bottom - top))
    return open_font(BytesIO(font.data), max(1, int(TRIAL_EM * scale)))
