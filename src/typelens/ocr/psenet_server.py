"""Runs in the environment of envs/mmocr.yaml, and so imports nothing of typelens.

It is sent the weights, and then batches of pictures; each message is an .npz file after its length.
"""

import io
import os
import sys
from typing import IO, Any

import numpy as np

NORMALISATION = {"mean": [123.675, 116.28, 103.53], "std": [58.395, 57.12, 57.375]}  # of RGB


def send(pipe: IO[bytes], arrays: dict[str, Any]) -> None:
    np.savez(message := io.BytesIO(), **arrays)
    pipe.write(message.tell().to_bytes(8) + message.getvalue())
    pipe.flush()


def receive(pipe: IO[bytes]) -> dict[str, np.ndarray]:
    """Raises EOFError once the other side has gone."""
    return dict(np.load(io.BytesIO(pipe.read(int.from_bytes(pipe.read(8))))))


def _architecture(weights: dict[str, np.ndarray]) -> dict[str, Any]:
    """The makers' ResNet-50 with FPNF, or the small one that our rule trains."""
    if "neck.output_convs.conv.weight" in weights:
        backbone: dict[str, Any] = {"depth": 50, "style": "caffe"}
        neck: dict[str, Any] = {"type": "FPNF", "in_channels": [256, 512, 1024, 2048]}
        fused = hidden = 256
    else:
        hidden = len(weights["backbone.conv1.weight"])
        backbone, fused = {"depth": 18, "base_channels": hidden}, 2 * hidden
        widths = [hidden, 2 * hidden, 4 * hidden, 8 * hidden]
        neck = {"type": "FPNC", "in_channels": widths, "lateral_channels": fused, "out_channels": hidden // 2}
    decoding = {"type": "PSEPostprocessor", "text_repr_type": "quad"}
    head = {
        "type": "PSEHead",
        "in_channels": [fused],
        "hidden_dim": hidden,
        "out_channel": 7,
        "postprocessor": decoding,
    }
    return {
        "type": "PSENet",
        "backbone": {"type": "mmdet.ResNet", **backbone},
        "neck": neck,
        "det_head": head,
        "data_preprocessor": {"type": "TextDetDataPreprocessor", "bgr_to_rgb": True, **NORMALISATION},
    }


def serve(requests: IO[bytes], answers: IO[bytes]) -> None:
    import torch
    from mmocr.registry import MODELS
    from mmocr.structures import TextDetDataSample
    from mmocr.utils import register_all_modules

    register_all_modules()
    weights = receive(requests)
    model = MODELS.build(_architecture(weights))
    model.load_state_dict({name: torch.from_numpy(value) for name, value in weights.items()})
    model.to("cuda" if torch.cuda.is_available() else "cpu").eval()
    send(answers, {})
    while True:
        pictures = torch.from_numpy(receive(requests)["pictures"]).permute(0, 3, 1, 2)
        samples = [TextDetDataSample(metainfo={"scale_factor": (1.0, 1.0)}) for _ in pictures]
        with torch.no_grad():
            found = [s.pred_instances for s in model.test_step({"inputs": list(pictures), "data_samples": samples})]
        # mmocr gives the corner of each 4-pixel cell, where we want its middle.
        corners = np.reshape([polygon for words in found for polygon in words.polygons], (-1, 4, 2)) + 2
        scores = np.concatenate([words.scores.cpu().numpy() for words in found])
        numbers = np.repeat(range(len(found)), [len(words.scores) for words in found])
        send(answers, {"corners": corners, "scores": scores, "pictures": numbers})


if __name__ == "__main__":
    pipe = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # what the libraries print must not get into the answers
    serve(sys.stdin.buffer, pipe)
