"""Fetches beforehand all that a config's jobs would download, for compute nodes without a network."""

from collections.abc import Iterator

from typelens.config.schema import Config
from typelens.ocr.registry import prepare
from typelens.weights import MUSICNN, fetch


def fetch_weights(config: Config) -> Iterator[str]:
    """Yields each name once its files are in a cache. A config without paths may be given either kind of input."""
    if config.videos.path or not config.fonts.path:
        fetch(MUSICNN)
        yield "musicnn"
        detectors, recognisers = prepare(config.detection, config.weights)
        yield from dict.fromkeys(model.name for model in (*detectors, *recognisers))
    if config.fonts.path or not config.videos.path:
        yield from _fetch_imagenet(config)


def _fetch_imagenet(config: Config) -> Iterator[str]:
    from typelens.identify.backbones import COMPACT, build_vit  # timm takes seconds to import
    from typelens.pretrained import RESNET_18, VGG_16, from_timm

    if config.identifier.backbone != COMPACT:
        build_vit(config.identifier.backbone, config.glyphs.size, pretrained=True)
        yield config.identifier.backbone
    needs = {
        RESNET_18: config.resnet.pretrained
        or (config.estimator.pretrained and "resnet18" in config.estimator.networks),
        VGG_16: config.generator_scores.lpips_letters > 0,
    }
    for name in filter(needs.get, needs):
        from_timm(name, pretrained=True)
        yield name
