"""Renders a full-length 1080p lyric video over each song of a folder, at its sung timings.

Usage: render_songs.py SONGS_DIR OUT_DIR. Each song is NAME.ogg or NAME.mp3 with NAME.words.csv (word, start, end,
line). Writes NAME.mp4, NAME.txt and NAME.truth.csv. The pictures are synthetic and use the demo's looks.
"""

import sys
from pathlib import Path

import pandas as pd

from typelens.atomic import write_text
from typelens.export import export
from typelens.media.audio import read_audio
from typelens.synth.typography import SungWord
from typelens.synth.video import Look, render_video
from typelens.workflow.demo import font_folder, video_plans

RATE = 8000


def main(songs: Path, out: Path) -> None:
    plans = list(video_plans().values())
    for number, sheet in enumerate(sorted(songs.glob("*.words.csv"))):
        name, plan = sheet.name.removesuffix(".words.csv"), plans[number % len(plans)]
        audio = next(path for suffix in ("ogg", "mp3") if (path := songs / f"{name}.{suffix}").exists())
        sung = pd.read_csv(sheet, keep_default_na=False)
        sung = sung.assign(word=sung["word"].str.split()).explode("word")  # lyrics are split at every space
        words = [SungWord(row.word, row.start, row.end, row.line) for row in sung.itertuples()]
        look = Look(font_folder() / plan["font"], plan["motion"], plan["colour"], plan["ground"], (1920, 1080))
        truth = render_video(out / f"{name}.mp4", words, look, len(read_audio(audio, RATE)) / RATE, audio)
        export(truth, out / f"{name}.truth.csv")
        write_text(out / f"{name}.txt", "\n".join(sung.groupby("line")["word"].agg(" ".join)) + "\n")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
