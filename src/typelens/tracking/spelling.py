"""What counts as a word, and when two spellings are the same."""

import re
import unicodedata
from collections.abc import Sequence

import numpy as np
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist

_CJK = "\u3040-\u30ff\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0002ffff"
_CJK_MARKS = "\u3001-\u303f\uff01-\uff0f\uff1a-\uff1f"
CJK = re.compile(f"[{_CJK}]")
WORD = re.compile(rf"[{_CJK}][{_CJK_MARKS}]*|[^\s{_CJK}]+")
LIKE = 0.34  # edit distance within which a reading is surely of a word's spelling
LOOK_ALIKES = str.maketrans("l1|/0589", "iiiiossg")


def key(word: str) -> str:
    """A word without case, accents or punctuation, and with shapes that a recogniser confuses made one."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", word).casefold().translate(LOOK_ALIKES)))


def edit_distances(keys: Sequence[str], others: Sequence[str]) -> np.ndarray:
    """For each pair, the share of letters to change: from 0 to 1. An empty key is like nothing."""
    distances = cdist(keys, others, scorer=Levenshtein.normalized_distance, dtype=np.float32)
    distances[np.array([not word for word in keys], bool)] = 1
    return distances
