"""PSENet, which mmocr runs in an environment of its own. Pictures and boxes cross by pipe."""

import os
import subprocess
import tempfile
from pathlib import Path

import numpy as np

from typelens.boxes import around
from typelens.errors import InputError
from typelens.ocr import psenet_server
from typelens.ocr.formats import PSENET
from typelens.ocr.protocols import Found
from typelens.ocr.psenet_server import receive, send


class PSENetDetector:
    tight = False

    def __init__(self, weights: Path, python: Path) -> None:
        if weights.suffix == ".safetensors":
            arrays = PSENET.read(weights)[0]
        else:
            from typelens.ocr.pickled import read_checkpoint  # imports torch, which takes seconds

            arrays = {name: value.numpy() for name, value in read_checkpoint(weights).items()}
        self._log = tempfile.TemporaryFile()  # noqa: SIM115 (lives as long as the server)
        # -I keeps this environment's packages out of that one. The server ends when its input closes.
        self._server = subprocess.Popen(
            [python, "-I", psenet_server.__file__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._log,
            env=os.environ | {"OMP_NUM_THREADS": "1", "MKL_NUM_THREADS": "1"},
        )
        self._ask(arrays)

    def find(self, pictures: np.ndarray) -> list[Found]:
        answer = self._ask({"pictures": pictures})
        boxes = np.reshape([around(corners) for corners in answer["corners"]], (-1, 4, 2))
        return [
            Found(boxes[own], answer["scores"][own]) for own in answer["pictures"] == np.arange(len(pictures))[:, None]
        ]

    def _ask(self, arrays: dict[str, np.ndarray]) -> dict[str, np.ndarray]:
        assert self._server.stdin and self._server.stdout
        try:
            send(self._server.stdin, arrays)
            return receive(self._server.stdout)
        except (BrokenPipeError, EOFError) as error:
            self._server.wait()
            self._log.seek(0)
            cause = self._log.read().decode(errors="replace").strip().rpartition("\n")[2]
            raise InputError(f"mmocr stopped: {cause[:300]}", "no_weights") from error
