"""Detectors and recognisers by name. Each is imported only when it is chosen, since some take seconds."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from typelens.config.schema import Detection, Weights
from typelens.environments import mmocr_python
from typelens.ocr.protocols import Detector, Recogniser
from typelens.weights import resolve


@dataclass(frozen=True)
class Model:
    """A name and the files behind it, which can be sent to another process."""

    name: str
    files: tuple[Path, ...] = ()


def prepare(settings: Detection, weights: Weights) -> tuple[tuple[Model, ...], tuple[Model, ...]]:
    """The chosen detectors and recognisers, with whatever they need fetched and checked."""

    def model(name: str) -> Model:
        files = (resolve(name, getattr(weights, name)),) if name != "ppocr" else ()
        return Model(name, (*files, mmocr_python(weights.mmocr_environment)) if name == "psenet" else files)

    return tuple(map(model, settings.detector)), tuple(map(model, settings.recogniser))


@cache
def detector(model: Model) -> Detector:
    match model.name:
        case "fast":
            from typelens.ocr.fast import FastDetector

            return FastDetector(*model.files)
        case "craft":
            from typelens.ocr.craft import CraftDetector

            return CraftDetector(*model.files)
        case "psenet":
            from typelens.ocr.psenet import PSENetDetector

            return PSENetDetector(*model.files)
        case _:
            from typelens.ocr.ppocr import PPOCRDetector

            return PPOCRDetector()


@cache
def recogniser(model: Model) -> Recogniser:
    if model.name == "tps":
        from typelens.ocr.tps import TPSRecogniser

        return TPSRecogniser(*model.files)
    from typelens.ocr.ppocr import PPOCRRecogniser

    return PPOCRRecogniser()
