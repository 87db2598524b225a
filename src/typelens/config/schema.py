"""Every setting, with its meaning. The defaults are the `standard` preset."""

import re
from pathlib import Path
from typing import Annotated, Literal, Self, get_args

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, PositiveInt, model_validator

Preset = Literal["demo", "standard", "thesis"]
Experiment = Literal["two_stream", "comparisons", "garfinkiel"]
GeneratorName = Literal["fannet", "emd", "srivatsan"]
Loss = Literal["original", "l1", "style_weighted", "edge_weighted", "shuffled_weighted"]
EstimatorNetwork = Literal["encoder", "resnet18"]
FontClass = Literal["serif", "sans_serif", "hybrid", "script", "historical_script", "fancy"]


def _names(value: object) -> object:
    return re.split(r"\s*[,+]\s*", value) if isinstance(value, str) else value


Several = BeforeValidator(_names)


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, use_attribute_docstrings=True)


class Fonts(Section):
    path: Path | None = None
    """Folder of font files, searched with its subfolders."""
    labels: Path | None = None
    """Sheet with `file` or `family`, and `category`. Default: labels.csv in the folder, then each METADATA.pb."""
    tags: Path | None = None
    """Sheet with `family`, `tag` and `weight`. Default: tags.csv in the folder, or that of google/fonts."""
    second_collection: Path | None = None
    """Folder of other fonts, on which the two-stream CNN is also tested."""
    shards: int = Field(8, ge=1, le=1000)
    """Jobs that the font files are spread over."""


class Glyphs(Section):
    size: int = Field(64, ge=32, le=512, multiple_of=16)
    """Side of a glyph's picture, in pixels."""
    margin: float = Field(5 / 224, ge=0, lt=0.4)
    """Blank border, as a share of the side."""


class Split(Section):
    validation: float = Field(0.1, gt=0, le=0.4)
    """Share of superfamilies that choose thresholds."""
    test: float = Field(0.1, gt=0, le=0.4)
    """Share of superfamilies that figures are measured on."""


class Training(Section):
    steps: int = Field(10_000, ge=1)
    """Optimiser steps."""
    batch: int = Field(64, ge=2)
    """Examples a step: pairs, faces or words."""
    learning_rate: float = Field(2e-3, gt=0)
    """Peak learning rate."""
    weight_decay: float = Field(0.05, ge=0)
    """Decoupled weight decay."""
    optimiser: Literal["adamw", "muon"] = "adamw"
    """`muon` orthogonalises each step, and needs fewer of them to train a network from scratch."""
    schedule: Literal["cosine", "constant"] = "cosine"
    """`cosine` warms up, then decays to zero."""


class PairTraining(Training):
    all_pairs: bool = True
    """Score every pair in a batch. false trains a pair classifier on the listed pairs alone, as the thesis does."""


class Identifier(PairTraining):
    method: Literal["contrastive", "pair_classifier"] = "contrastive"
    """`contrastive` compares two class tokens by cosine; `pair_classifier` is the thesis's, with two dense layers."""
    backbone: str = "short_vit"
    """`compact_vit`, from scratch; `short_vit`, four layers of ImageNet-21K's ViT-S; or any pretrained timm ViT."""
    ink_only: bool = True
    """Let attention reach only the patches that hold ink. Otherwise it can gather on blank paper."""


class Categoriser(Training):
    """The identifier's ViT, trained to name a glyph's category."""


class Resnet(PairTraining):
    pretrained: bool = True
    """Start from ImageNet weights, which are downloaded."""


class TwoStream(PairTraining):
    folds: int = Field(6, ge=2, le=20)
    """Networks to train, each with another part of the fonts as its validation set."""
    size: int = Field(100, ge=32, le=256)
    """Side of a binary glyph, in pixels."""
    width: int = Field(8, ge=2)
    """Channels of the first two convolutions. The other two have twice as many."""
    hidden: int = Field(128, ge=4)
    """Size of the first fully connected layer. The second is half as large."""
    dropout: float = Field(0.0, ge=0, lt=1)
    """After the first pooling, and between the fully connected layers."""


class Garfinkiel(Training):
    draws: int = Field(10, ge=1)
    """Times that the fonts and the held-out characters are drawn."""
    fonts: int = Field(21, ge=2)
    """Fonts that the networks learn."""
    unseen: int = Field(10, ge=1)
    """Further fonts, each of which votes for the learned font that it is most like."""


class Encoder(Training):
    """The encoder behind `same`, `similar` and `explain`, when it is trained again on this project's fonts."""


class Generator(Training):
    model: Annotated[tuple[GeneratorName, ...], Several] = Field(get_args(GeneratorName), min_length=1)
    """The network, or a list of them. Each is trained under each loss."""
    losses: tuple[Loss, ...] = Field(get_args(Loss), min_length=1)
    """`original` is each paper's own, which for FANnet is `l1`. The edge and shuffled weights are controls."""
    alpha: float = Field(0.1, ge=0)
    """Weight of a pixel that gets no attention (thesis, equation 3.1)."""
    references: int = Field(5, ge=1, le=25)
    """Capitals that a generator is shown of each face."""

    @property
    def grid(self) -> list[str]:
        """Each generator to train, as MODEL-LOSS."""
        names = (f"{model}-{loss}" for model in self.model for loss in self.losses)
        return list(dict.fromkeys(name.replace("fannet-original", "fannet-l1") for name in names))


class Emd(Section):
    width: int = Field(8, ge=2)
    """Channels of the first convolution. The deepest have eight times as many."""
    mixer: int = Field(64, ge=2)
    """Size of the style and content vectors. The bilinear mixer has its cube in weights."""


class Srivatsan(Section):
    width: int = Field(16, ge=2)
    """Channels of the outermost layers. The innermost have four times as many."""
    latent: int = Field(32, ge=2)
    """Size of a font's latent, and of a letter's embedding."""


class GeneratorScores(Section):
    lpips_letters: int = Field(4, ge=0, le=25)
    """Generated letters of each face that LPIPS is measured on. Above 0, VGG-16's weights are downloaded."""


class Completer(Training):
    """The network behind `complete`, when it is trained again on this project's fonts."""

    hint_cost: float = Field(0.012, gt=0)
    """Loss for each nat that a training hint gives away. Lower draws cleaner strokes; higher, likelier pixels."""


class ClassRule(Section):
    style: FontClass
    """The class of a face that meets this rule."""
    category: str | None = None
    """The face's category must be this."""
    tag: str | None = None
    """The face's family must have a tag that starts like this."""
    weight: float = Field(60, ge=0, le=100)
    """The least weight at which that tag counts."""
    families: tuple[str, ...] = ()
    """The face's family must be one of these."""


# Model-labelled: no serifs to speak of, but a serif face's thick and thin strokes or flared ends.
HYBRIDS = (
    *("Arya", "Asul", "Balthazar", "Belleza", "Cagliostro", "El Messiri", "Fahkwang", "Federo", "Galdeano"),
    *("Italiana", "Marcellus", "Marcellus SC", "Marmelad", "Mirza", "Philosopher", "Tenor Sans"),
)


class Words(Section):
    per_class: int = Field(1900, ge=10)
    """Test words for each font class. Training words are drawn afresh at each step."""
    classes: tuple[ClassRule, ...] = (
        ClassRule(style="script", category="handwriting"),
        ClassRule(style="historical_script", category="blackletter"),
        ClassRule(style="historical_script", tag="/Theme/Blackletter"),
        ClassRule(style="historical_script", families=("Uncial Antiqua",)),
        ClassRule(style="hybrid", families=HYBRIDS),
        ClassRule(style="hybrid", category="sans-serif", tag="/Sans/Glyphic", weight=80),
        ClassRule(style="serif", category="serif"),
        ClassRule(style="sans_serif", category="sans-serif"),
        ClassRule(style="fancy", category="display"),
        ClassRule(style="sans_serif", category="monospace", tag="/Sans/", weight=30),
        ClassRule(style="serif", category="monospace", tag="/Slab/", weight=30),
    )
    """Maps labels onto the six font classes. The first rule that fits a face wins; with none it is left out."""


class Estimator(Training):
    networks: tuple[EstimatorNetwork, ...] = Field(("encoder", "resnet18"), min_length=1)
    """`encoder` starts from the shipped font encoder; `resnet18` is the thesis's."""
    pretrained: bool = True
    """Start `resnet18` from ImageNet weights, which are downloaded."""


class WordDetector(Training):
    """The default detector, when it is trained again on this project's fonts."""


class Psenet(Training):
    width: int = Field(32, ge=8, multiple_of=8)
    """Channels of its ResNet-18's first stage."""


class Tps(Training):
    width: int = Field(128, ge=32, multiple_of=16)
    """Channels of its ResNet's last stage."""
    hidden: int = Field(128, ge=8)
    """Size of its LSTMs."""
    blocks: tuple[PositiveInt, PositiveInt, PositiveInt, PositiveInt] = (1, 1, 1, 1)
    """Residual blocks in each stage."""


class Videos(Section):
    path: Path | None = None
    """Folder of videos, searched with its subfolders. Each has its lyrics beside it, under the same name."""
    truth: Path | None = None
    """Folder of true word boxes, as NAME.truth.csv or NAME/frame_NNNNN.xml. Default: beside each video."""
    font_estimator: Path | None = None
    """A retrained font style estimator, in place of the shipped one."""


class Frames(Section):
    reads_per_second: float | None = Field(32.0, gt=0)
    """Most frames a second that are searched, while the picture changes. null reads every box of every frame."""


class Detection(Section):
    detector: Annotated[tuple[Literal["fast", "ppocr", "craft", "psenet"], ...], Several] = Field(
        ("fast",), min_length=1
    )
    """The text detector, or a list of them whose boxes are merged."""
    recogniser: Annotated[tuple[Literal["ppocr", "tps"], ...], Several] = Field(("ppocr",), min_length=1)
    """The text recogniser, or a list of them whose readings are pooled."""
    size: int = Field(640, ge=64, le=4096)
    """The frame's longer side as the detector sees it, in pixels."""


class WeightFile(Section):
    source: str | None = None
    """A path or an https address. Default: the shipped model; for CRAFT, its makers' file."""
    sha256: str | None = Field(None, pattern="^[0-9a-f]{8,64}$")
    """The file's SHA-256, or its start. Needed for an address or a .pth file, other than CRAFT's."""


class Weights(Section):
    fast: WeightFile = WeightFile()
    craft: WeightFile = WeightFile()
    psenet: WeightFile = WeightFile()
    tps: WeightFile = WeightFile()
    mmocr_environment: Path | None = None
    """Folder of an environment made from envs/mmocr.yaml. Default: one is built in the cache when psenet first runs."""


class Matching(Section):
    max_skip: float = Field(120.0, gt=0)
    """Longest pause between two lyric words, in seconds (the thesis's Δ)."""


class Tracking(Section):
    max_gap: float = Field(0.6, ge=0)
    """Longest time that a word may go unread within one track, in seconds."""
    max_edit: float = Field(0.4, ge=0, lt=1)
    """Largest share of letters by which a reading may differ from its word."""


class Evaluation(Section):
    first_frame: int = Field(1, ge=0, le=1)
    """The number that the first frame has in the names of XML annotations."""


class Windows(Section):
    length: float = Field(30.0, ge=3)
    """Seconds that a style vector describes."""
    hop: float = Field(5.0, gt=0)
    """Seconds between the starts of two windows."""
    min_words: int = Field(5, ge=1)
    """Windows with fewer tracked words are dropped."""


class Motion(Section):
    durations: tuple[float, ...] = Field((0.5, 1.0, 1.5, 2.0, 2.5, 3.0, 4.0, 5.0), min_length=2)
    """Edges of the duration groups, in seconds. Shorter and longer trajectories are left out."""
    medoids: int = Field(10, ge=1)
    """Representative motions for each group."""
    word_height: float | None = Field(0.2, gt=0)
    """Words are compared as if this many frame heights high. With null, as in the thesis, size counts as motion."""

    @model_validator(mode="after")
    def _durations_rise(self) -> Self:
        if list(self.durations) != sorted(set(self.durations)) or self.durations[0] <= 0:
            raise ValueError("durations must be positive and rising")
        return self


class Trends(Section):
    k: int = Field(10, ge=1)
    """Types for each modality."""
    biclusters: int = Field(3, ge=1)
    """Blocks sought in each co-occurrence matrix."""


class Significance(Section):
    alpha: float = Field(0.05, gt=0, lt=1)
    """The chance of any finding in a collection that has no link."""
    permutations: int = Field(4999, ge=99)
    """Shuffles of whole videos for each matrix."""
    min_videos: int = Field(10, ge=6)
    """With fewer videos, a pair of modalities is not tested and nothing is claimed or suggested."""


class Config(Section):
    """With neither `fonts.path` nor `videos.path`, the workflow runs on the demo's fonts and videos."""

    preset: Preset = "standard"
    """The values that hold for every setting left out."""
    seed: int = Field(0, ge=0, lt=2**32)
    """Seeds every random choice."""
    fonts: Fonts = Fonts()
    glyphs: Glyphs = Glyphs()
    split: Split = Split()
    identifier: Identifier = Identifier(steps=1600, batch=32, learning_rate=1e-3, optimiser="muon")
    experiments: tuple[Experiment, ...] = ("two_stream", "comparisons", "garfinkiel")
    """The papers' experiments that the default target runs and the report shows."""
    two_stream: TwoStream = TwoStream(steps=2400, learning_rate=2e-3, optimiser="muon")
    categoriser: Categoriser = Categoriser(steps=600, learning_rate=5e-4, optimiser="muon")
    resnet: Resnet = Resnet(steps=1000, batch=32, learning_rate=1e-3)
    garfinkiel: Garfinkiel = Garfinkiel(steps=1000, learning_rate=3e-3, weight_decay=0.1)
    encoder: Encoder = Encoder(steps=14_000, batch=128, learning_rate=4e-3, optimiser="muon")
    generator: Generator = Generator(steps=3400, batch=16, learning_rate=1e-3, weight_decay=0)
    emd: Emd = Emd()
    srivatsan: Srivatsan = Srivatsan()
    generator_scores: GeneratorScores = GeneratorScores()
    completer: Completer = Completer(steps=12_000, batch=72, learning_rate=3e-3, weight_decay=0.1, optimiser="muon")
    words: Words = Words()
    estimator: Estimator = Estimator(steps=4000, learning_rate=2e-3, weight_decay=0.3, optimiser="muon")
    word_detector: WordDetector = WordDetector(steps=36_000, batch=8, learning_rate=3e-3, optimiser="muon")
    psenet: Psenet = Psenet(steps=3500, batch=8, learning_rate=4e-3, optimiser="muon")
    tps: Tps = Tps(steps=4000, learning_rate=4e-3, optimiser="muon")
    videos: Videos = Videos()
    frames: Frames = Frames()
    detection: Detection = Detection()
    weights: Weights = Weights()
    matching: Matching = Matching()
    tracking: Tracking = Tracking()
    evaluation: Evaluation = Evaluation()
    windows: Windows = Windows()
    motion: Motion = Motion()
    trends: Trends = Trends()
    significance: Significance = Significance()
