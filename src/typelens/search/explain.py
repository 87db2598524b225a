"""Local style awareness of the shipped encoder, as a heat map."""

from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from typelens.encoder.model import FontEncoder
from typelens.encoder.reading import read_ink
from typelens.encoder.tiles import TILE, strip_of, tile_starts
from typelens.fonts.raster import capitals
from typelens.heat import heat_colours
from typelens.search.queries import is_font, query_face

ZOOM = 3  # the picture's pixels for each of the encoder's
COLUMNS = 7  # of a font's capitals
NUDGES = (-2, 0, 2)  # pixels: maps of moved copies are averaged, which smooths away the grid of patches
STRIDE = 12  # pixels between a word's tiles


def explain_style(encoder: FontEncoder, path: Path) -> Image.Image:
    """A picture's text, or a font's capitals, over the attention that each part gets."""
    if not is_font(path):
        return Image.fromarray(_heat_map(encoder, read_ink(path)))
    face = query_face(path)
    glyphs = capitals(path, ZOOM * TILE, 0, face["font_index"], face["axes"])
    maps = [_heat_map(encoder, glyph) for glyph in glyphs]
    side = ZOOM * TILE + 2 * ZOOM
    sheet = Image.new("RGB", (COLUMNS * side, -(-len(maps) // COLUMNS) * side), "white")
    for number, one in enumerate(maps):
        sheet.paste(Image.fromarray(one), (number % COLUMNS * side + ZOOM, number // COLUMNS * side + ZOOM))
    return sheet


def attention_over(encoder: FontEncoder, strip: np.ndarray) -> np.ndarray:
    """For each pixel of a strip, from 0 to 1. With one layer of attention, its rollout is that layer's own map."""
    reach = max(NUDGES)
    framed = np.pad(strip, reach)
    corners = [(reach + y, reach + x + left) for left in tile_starts(strip, STRIDE) for y in NUDGES for x in NUDGES]
    tiles = np.stack([framed[y : y + TILE, x : x + TILE] for y, x in corners])
    heat, views = np.zeros((2, *framed.shape), np.float32)
    for (y, x), tile, patches in zip(corners, tiles, encoder.run(tiles)[2], strict=True):
        # Each tile's attention sums to 1, so a nearly empty one would otherwise glow.
        heat[y : y + TILE, x : x + TILE] += cv2.resize(patches, (TILE, TILE)) * np.count_nonzero(tile)
        views[y : y + TILE, x : x + TILE] += 1
    heat = (heat / views.clip(1))[reach:-reach, reach:-reach]
    return heat / heat.max()


def _heat_map(encoder: FontEncoder, ink: np.ndarray) -> np.ndarray:
    strip = strip_of(ink)
    size = ZOOM * strip.shape[1], ZOOM * TILE
    heat = cv2.resize(attention_over(encoder, strip), size, interpolation=cv2.INTER_CUBIC)
    return heat_colours(strip_of(ink, ZOOM) / 255, heat.clip(0, 1)).astype(np.uint8)
