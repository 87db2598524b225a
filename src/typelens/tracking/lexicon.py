"""Parses a reading into lyric words: the recogniser drops spaces in tight type, and adds them in wide type."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import accumulate, pairwise

from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import extractOne

from typelens.tracking.spelling import LIKE, WORD, key

MAX_TOUCHING = 4  # words that may be read as one
MAX_FRAGMENTS = 12  # into which one word may be read
PIECE_COST = 0.3  # in wrong letters: of two parses that spell as well, the one with fewer words wins
CUT_COST = 0.6  # and a cut where the recogniser saw no space costs this much more


@dataclass(frozen=True)
class Parse:
    cost: float  # about the number of letters that fit no lyric word
    spans: tuple[tuple[int, int], ...]  # of each word, in the reading's characters


class Lexicon:
    def __init__(self, words: Sequence[str]) -> None:
        keys = [spelling for spelling in map(key, words) if spelling]
        self._keys = list(dict.fromkeys(keys))
        phrases = (keys[at : at + count] for count in range(2, MAX_TOUCHING + 1) for at in range(len(keys) - count + 1))
        self._phrases = {"".join(phrase): phrase for phrase in phrases}
        self._joined = list(self._phrases)
        self._beginnings = list({spelling[:length] for spelling in self._keys for length in range(1, len(spelling))})
        self.parse, self.distance, self.may_begin = cache(self._parse), cache(self._distance), cache(self._may_begin)

    def is_phrase(self, spelling: str) -> bool:
        """Whether it is words that follow each other in the lyrics, written without their spaces."""
        return spelling in self._phrases

    def _may_begin(self, spelling: str) -> bool:
        return bool(
            extractOne(spelling, self._beginnings, scorer=Levenshtein.distance, score_cutoff=1 + len(spelling) // 5)
        )

    def _distance(self, spelling: str) -> float:
        """To the nearest lyric word."""
        nearest = extractOne(spelling, self._keys, scorer=Levenshtein.normalized_distance)
        return nearest[1] if nearest and spelling else 1.0

    def _parse(self, text: str) -> Parse:
        tokens = [token.span() for token in WORD.finditer(text) if key(token[0])]
        best = [Parse(0, ())]
        for last, (_, stop) in enumerate(tokens):
            options = []
            for first in range(max(0, last - MAX_FRAGMENTS), last + 1):
                start = tokens[first][0]
                spelling = key(text[start:stop])
                if first == last or self.distance(spelling) <= LIKE:
                    wrong = self.distance(spelling) * len(spelling)
                    # A stray mark beside a word must not be taken into it just to save a piece.
                    whole = Parse(PIECE_COST + wrong + CUT_COST * (first < last and wrong > 0), ((start, stop),))
                    piece = self._touching(text, start, stop, whole) if first == last else whole
                    options.append(Parse(best[first].cost + piece.cost, best[first].spans + piece.spans))
            best.append(min(options, key=lambda option: option.cost))
        return best[-1]

    def _touching(self, text: str, start: int, stop: int, whole: Parse) -> Parse:
        """The token as words that follow each other in the lyrics, if that spells it better than `whole`."""
        places = [place for place in range(start, stop) for _ in key(text[place])]
        spelling = "".join(map(key, text[start:stop]))
        most = min(int(LIKE * len(spelling)), int(whole.cost - 2 * PIECE_COST - CUT_COST + 1) - 1)
        if most < 0 or not (
            found := extractOne(spelling, self._joined, scorer=Levenshtein.distance, score_cutoff=most)
        ):
            return whole
        phrase, steps = self._phrases[found[0]], Levenshtein.opcodes(found[0], spelling)
        cuts = [start]
        for border in accumulate(map(len, phrase[:-1])):
            step = next(step for step in steps if step.src_start <= border < step.src_end)
            cuts.append(places[min(step.dest_start + border - step.src_start, step.dest_end, len(places) - 1)])
        spans = tuple((a, b) for a, b in pairwise([*cuts, stop]) if key(text[a:b]))
        cut = Parse(found[1] + PIECE_COST * len(phrase) + CUT_COST * (len(phrase) - 1), spans)
        return cut if cut.cost < whole.cost else whole
