"""Lyrics as the list of words sung, from plain text, LRC or subtitles."""

import html
import logging
import re
import unicodedata
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import pysubs2

from typelens.errors import InputError
from typelens.textfiles import read_text
from typelens.tracking.spelling import CJK, WORD

MAX_BYTES = 2_000_000
MAX_WORDS = 20_000
MAX_LETTERS = 1000  # of a word; Thai has no spaces, so there it is a line
SUBTITLE_SUFFIXES = (".srt", ".vtt", ".ass")
ROLL_MILLISECONDS = 20
LINE_STAMP = re.compile(r"\[(\d{1,9}):(\d\d)(?:[.:](\d+))?\]")
WORD_STAMP = re.compile(r"<[\d:.]+>")
SECTION = re.compile(r"\[[^\[\]]*\]")  # [Chorus], and LRC's [ar:…]
SITE_HEADER = re.compile(r"\A\s*+[^\n]*\S Lyrics(?=\[|[ \t]*\n)")
SITE_TAIL = re.compile(r"(?:(?<!\d)\d[\d.]{0,9}K?)?Embed\s*\Z")
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Lyrics:
    words: list[str]
    lines: list[int]  # each word's


def read_lyrics(path: Path | None) -> Lyrics:
    if path is None:
        raise InputError("no lyrics file of the same name lies beside it", "no_lyrics")
    text = unicodedata.normalize("NFC", "\n".join(read_text(path, MAX_BYTES).splitlines()))
    lyrics = sung_words(_subtitle_text(text, path) if path.suffix.lower() in SUBTITLE_SUFFIXES else text)
    if not lyrics.words:
        raise InputError(f"{path.name} holds no words", "no_lyrics")
    if len(lyrics.words) > MAX_WORDS:
        raise InputError(f"{path.name} is over the limit of {MAX_WORDS:,} words", "too_large")
    if max(map(len, lyrics.words)) > MAX_LETTERS:
        raise InputError(f"{path.name} has a word over the limit of {MAX_LETTERS:,} letters", "too_large")
    return lyrics


def sung_words(text: str) -> Lyrics:
    text = _lrc_text(text) if LINE_STAMP.search(text) else text
    for pattern in (SITE_HEADER, SITE_TAIL, SECTION):
        for dropped in pattern.findall(text):
            log.info("Not sung, so dropped from the lyrics: %s", dropped.strip())
        text = pattern.sub(" ", text)
    lines = [words for line in re.sub("[♪♫♬]", " ", text).splitlines() if (words := WORD.findall(line))]
    return Lyrics([word for line in lines for word in line], [n for n, line in enumerate(lines) for _ in line])


def joined(words: list[str], prefixes: list[str]) -> str:
    """As a line of text, each word after its prefix. CJK characters take no space between them."""
    spaces = ["", *("" if CJK.match(a) and CJK.match(b) else " " for a, b in pairwise(words))]
    return "".join(space + prefix + word for space, prefix, word in zip(spaces, prefixes, words, strict=True))


def _lrc_text(text: str) -> str:
    timed = []
    for line in text.splitlines():
        words = WORD_STAMP.sub("", LINE_STAMP.sub("", line))
        timed += [(60 * int(m) + float(f"{s}.{fraction}"), words) for m, s, fraction in LINE_STAMP.findall(line)]
    if sum(len(words) for _, words in timed) > MAX_BYTES:
        raise InputError(f"with each repeat, the lyrics are over the limit of {MAX_BYTES:,} letters", "too_large")
    return "\n".join(line for _, line in sorted(timed, key=lambda stamped: stamped[0]))


def _subtitle_text(text: str, path: Path) -> str:
    try:
        cues = pysubs2.SSAFile.from_string(text, path.suffix.lower()[1:])
    except (pysubs2.Pysubs2Error, ValueError) as error:
        raise InputError(f"{path.name} is not a readable subtitle file ({error})", "unreadable") from error
    lines: list[str] = []
    before = None
    for cue in sorted(cue for cue in cues if cue.is_text):
        plain = html.unescape(WORD_STAMP.sub("", cue.plaintext))
        shown = [line.strip() for line in plain.splitlines() if line.strip()]
        # Rolling captions carry their last line into the very next cue. Two cues that are alike to the letter,
        # or have a pause between them, are a line sung twice.
        rolls = before is not None and cue.start - before.end <= ROLL_MILLISECONDS and cue.text != before.text
        lines += shown[1:] if rolls and shown[:1] == lines[-1:] else shown
        before = cue
    return "\n".join(lines)
