"""How much of a video's lyrics was found, and whether the video can be trusted in the trends."""

import logging
from typing import Any

import pandas as pd

from typelens.artifacts import Notes
from typelens.tracking.spelling import key

MIN_COVERAGE = 0.35  # short common words give another song's lyrics some coverage, but less than this
NEAR = 0.2  # edit distance under which a reading is the word itself, and not a rhyme of it
log = logging.getLogger(__name__)


def summarise(notes: Notes, matches: pd.DataFrame, tracks: pd.DataFrame) -> dict[str, Any]:
    """Coverage is the share of the lyrics' letters in words that are tracked, and read in lyric order."""
    letters, found = matches["word"].map(key).map(len), matches["word_index"].isin(tracks["word_index"])
    coverage = (
        float(letters[found & (matches["distance"] < NEAR)].sum() / max(letters.sum(), 1)) if len(matches) else 0.0
    )
    status, reason = notes.get("problem", ("ok", ""))
    if status == "ok" and not found.any():
        status, reason = "no_text", "none of its lyric words was seen on screen"
    elif status == "ok" and coverage < MIN_COVERAGE:
        status, reason = "low_coverage", f"only {coverage:.0%} of its lyrics was seen on screen: are they this song's?"
    return {
        "status": status,
        "reason": reason,
        "duration": notes.get("duration", 0.0),
        "height": notes.get("height", 0),
        "partial": notes.get("partial", False),
        "words": len(matches),
        "found": int(found.sum()),
        "coverage": coverage,
        "never_found": " ".join(matches.loc[~found & (letters > 0), "word"]),
    }


def warn_of_doubts(name: str, summary: dict[str, Any]) -> None:
    """Of what only shows once a video is tracked. Files that cannot be read are reported where they are opened."""
    if summary["status"] in ("no_text", "low_coverage"):
        log.warning("%s: %s", name, summary["reason"])
    if summary["partial"]:
        log.warning("%s: only a part of the file decodes", name)
