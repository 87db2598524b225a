import pytest
from hypothesis import given
from hypothesis import strategies as st

from typelens.errors import InputError
from typelens.tracking.lyrics import read_lyrics, sung_words
from typelens.tracking.spelling import key

WORDS = ["Café", "lights", "don’t", "fade", "Café", "lights"]
PLAIN = "Café lights\ndon’t fade\nCafé lights\n"
ASS = "[Events]\nFormat: Layer, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text\n"
FILES = {
    "site.txt": "3 ContributorsSea Lyrics\n[Verse 1]\nCafé lights\n\ndon’t fade\n[Chorus]\nCafé lights12Embed",
    "timed.lrc": "[ar:None]\n[offset:+100]\n[00:05.00]<00:05.00>don’t <00:05.50>fade\n[00:01.00][01:09.00]Café lights",
    "cues.srt": "1\n00:00:01,000 --> 00:00:02,000\n♪ <i>Café lights</i> ♪\ndon’t fade\n\n"
    "2\n00:00:03,000 --> 00:00:04,000\nCafé lights\n",
    "rolling.vtt": "WEBVTT\n\n00:01.000 --> 00:02.000\nCafé<00:00:01.500><c> lights</c>\n\n"
    "00:02.000 --> 00:02.010\nCafé lights\n \n\n"
    "00:02.010 --> 00:03.000\nCafé lights\ndon’t fade\n\n00:03.000 --> 00:04.000\ndon’t fade\nCafé lights\n",
    "styled.ass": ASS + r"Dialogue: 0,0:00:01.00,0:00:02.00,Default,,0,0,0,,{\b1}Café lights\Ndon’t fade\NCafé lights",
}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_every_encoding_gives_the_same_words(tmp_path, encoding):
    (path := tmp_path / "a.txt").write_bytes(PLAIN.replace("\n", "\r\n").encode(encoding))
    assert read_lyrics(path).words == WORDS


@pytest.mark.parametrize("name", FILES)
def test_every_format_gives_the_words_as_sung(tmp_path, name):
    (path := tmp_path / name).write_text(FILES[name], encoding="utf-8")
    assert read_lyrics(path).words == WORDS


def test_a_line_sung_twice_in_subtitles_stays_twice(tmp_path):
    cues = "1\n00:00:01,000 --> 00:00:02,000\ngo on\n\n2\n00:00:02,000 --> 00:00:03,000\ngo on\n"
    (path := tmp_path / "a.srt").write_text(cues)
    assert read_lyrics(path).words == ["go", "on", "go", "on"]


def test_a_little_chinese_in_a_long_english_file_is_still_utf8(tmp_path):
    (path := tmp_path / "a.txt").write_text("we two have run about the hills\n" * 40 + "槽潦赣钢", encoding="utf-8")
    assert read_lyrics(path).words[-4:] == list("槽潦赣钢")


def test_a_cjk_character_is_a_word():
    assert sung_words("夜の星、 baby").words == ["夜", "の", "星、", "baby"]


def test_spellings_match_across_case_accents_and_punctuation():
    assert key("Don’t") == key("DONT") and key("café,") == key("CAFE") and key("I") == key("l")


@pytest.mark.parametrize(("text", "code"), [("[Instrumental]", "no_lyrics"), ("la " * 30_000, "too_large")])
def test_useless_lyrics_are_refused_with_a_code(tmp_path, text, code):
    (path := tmp_path / "a.txt").write_text(text)
    with pytest.raises(InputError) as raised:
        read_lyrics(path)
    assert raised.value.code == code


@given(st.lists(st.text("abcé'", min_size=1), min_size=1), st.randoms())
def test_lrc_lines_in_any_order_come_out_in_time_order(words, random):
    lines = [f"[{number // 8:02}:{number % 8 * 7:02}.25]{word}" for number, word in enumerate(words)]
    random.shuffle(lines)
    assert sung_words("\n".join(lines)).words == words


@given(st.text("[]<>:.012 \nEmbdLyrics歌"))
def test_any_text_gives_words_without_spaces(text):
    assert all(word.split() == [word] for word in sung_words(text).words)
