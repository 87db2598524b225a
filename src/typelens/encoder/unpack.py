"""Turns an exported encoder back into a network that can be trained further."""

from itertools import pairwise
from pathlib import Path

import onnx
import torch
from torch import nn

from typelens.encoder.net import EncoderNet


@torch.no_grad()
def unpack_encoder(path: Path, tiles: torch.Tensor) -> EncoderNet:
    """The export folded the batch norms into the layers before them. They get their statistics back from `tiles`."""
    graph, net = onnx.load(path).graph, EncoderNet().eval()
    stored = {i.name.removeprefix("net."): torch.tensor(onnx.numpy_helper.to_array(i)) for i in graph.initializer}
    state = {name: stored.get(name, value) for name, value in net.state_dict().items()}
    # The exporter renames these two, and transposes them.
    products = [stored[node.input[1]].T for node in graph.node if node.op_type == "MatMul"]
    for name in ("keys.weight", "values.0.weight"):
        state[name] = next(matrix for matrix in products if matrix.shape == state[name].shape)
    for (name, layer), (norm, _) in pairwise(net.named_modules()):
        if isinstance(layer, nn.Conv2d):
            weight, bias = f"{name}.weight", f"{name}.weight_bias_quantized"
            state[weight] = stored[f"{weight}_quantized"] * stored[f"{weight}_scale"].view(-1, 1, 1, 1)
            state[f"{norm}.bias"] = stored[bias] * stored[f"{bias}_scale"]
    state["mix.2.bias"] = stored["mix.1.weight_bias"]
    net.load_state_dict(state)
    norms = [layer for layer in net.modules() if isinstance(layer, nn.BatchNorm1d | nn.BatchNorm2d)]
    hooks = [layer.register_forward_pre_hook(_restate) for layer in norms]
    net(tiles)
    for hook in hooks:
        hook.remove()
    return net


def _restate(norm: nn.BatchNorm1d | nn.BatchNorm2d, inputs: tuple[torch.Tensor]) -> None:
    """The same function, in terms of this batch's statistics."""
    assert norm.running_mean is not None and norm.running_var is not None
    variance, mean = torch.var_mean(inputs[0].transpose(0, 1).flatten(1), 1)
    slope = norm.weight / (norm.running_var + norm.eps).sqrt()
    norm.bias.add_(slope * (mean - norm.running_mean))
    norm.weight.copy_(slope * (variance + norm.eps).sqrt())
    norm.running_mean, norm.running_var = mean, variance
