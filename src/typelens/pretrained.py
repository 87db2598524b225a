"""ImageNet networks from timm. Once fetched, their weights are opened without the network."""

from typing import Any

import timm
from huggingface_hub import try_to_load_from_cache

from typelens.errors import InputError

SMALL_VIT = "vit_small_patch16_224.augreg_in21k"
RESNET_18 = "resnet18.a1_in1k"
VGG_16 = "vgg16.tv_in1k"  # torchvision's weights, which LPIPS was calibrated on


def from_timm(name: str, pretrained: bool, in_chans: int = 1, num_classes: int = 0, **options: Any) -> Any:
    try:
        # Left to itself, the hub's client asks for the newest version even of a file that it has.
        known = timm.get_pretrained_cfg(name) if pretrained else None
        cached = known and known.hf_hub_id and try_to_load_from_cache(known.hf_hub_id, "model.safetensors")
        if isinstance(cached, str):
            options["pretrained_cfg_overlay"] = {"file": cached, "custom_load": False}
        return timm.create_model(name, pretrained, in_chans=in_chans, num_classes=num_classes, **options)
    except (OSError, RuntimeError) as error:
        raise InputError(
            f"cannot load timm's weights of '{name}' from Hugging Face ({error}): "
            "run `typelens fetch` where there is a network; the demo preset needs none"
        ) from error
