"""A sweep: a lesson's last two rungs beside a peer, on shapes that are drawn from a seed.

The docs name one as they do a command, as in `softmax sweep`. Its result has the times at each
shape, and for each rung the geometric `mean` and the `worst` of its speeds over the peer's.
"""

import importlib.util
import statistics
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from . import results, shapes
from .results import Result


def vendor_us(result: Result) -> float | None:
    return next((row.get("time_us") for row in result["rungs"] if row.get("vendor")), None)


def copy_us(result: Result) -> float:
    """At the rate of a large cudaMemcpy."""
    row = result["rungs"][-1]
    time_us: float = row["time_us"] * row["of_limit"]
    return time_us


# PyTorch is optional, so it is imported only by the sweeps that need it.
def pytorch_softmax_us(result: Result) -> float:
    from . import pytorch

    return pytorch.softmax(result["problem"]["rows"], result["problem"]["columns"])["softmax"]


def pytorch_attention_us(result: Result) -> float:
    from . import pytorch

    return min(pytorch.attention(**result["problem"]).values())


@dataclass(frozen=True)
class Sweep:
    rungs: str
    peer: str
    peer_us: Callable[[Result], float | None]
    needs_pytorch: bool = False
    # No rule was tuned on this seed's shapes. After a change that they led to, take a new one.
    seed: int = 1729


SWEEPS = {
    "matmul": Sweep("fewer_stalls,by_shape,cublas", "cuBLAS", vendor_us, seed=1730),
    "tensor_matmul": Sweep("persistent,by_shape,cublas", "cuBLAS", vendor_us, seed=1731),
    "transpose": Sweep("several_each,by_shape", "a large copy", copy_us),
    "softmax": Sweep("on_chip,by_shape", "PyTorch", pytorch_softmax_us, True, seed=1731),
    "attention": Sweep(
        "overlapped,by_shape",
        "the faster of cuDNN and FlashAttention-2",
        pytorch_attention_us,
        True,
    ),
}


def is_sweep(command: str) -> bool:
    return command.endswith(" sweep")


def speeds(measured: list[Result], rung: str) -> list[float]:
    return [shape["peer_us"] / shape["time_us"][rung] for shape in measured]


def summary(measured: list[Result], rung: str) -> Result:
    ratios = speeds(measured, rung)
    return {"name": rung, "mean": statistics.geometric_mean(ratios), "worst": min(ratios)}


def run(command: str, programs: Path, scratch: Path, seed: int | None) -> Result | None:
    """As results.run(). Every shape is checked against the lesson's reference."""
    program = command.split()[0]
    sweep = SWEEPS[program]
    if sweep.needs_pytorch and importlib.util.find_spec("torch") is None:
        return results.skipped(command, results.NO_PYTORCH)
    seed = sweep.seed if seed is None else seed
    measured = []
    for shape in shapes.draw(program, seed):
        result = results.run(f"{program} {shape.flags} --rung {sweep.rungs}", programs, scratch)
        if result is None:
            return None
        for part in result, *result["rungs"]:
            if "skipped" in part:
                return results.skipped(command, part["skipped"])
        times = {row["name"]: row["time_us"] for row in result["rungs"] if not row.get("vendor")}
        measured.append({**vars(shape), "time_us": times, "peer_us": sweep.peer_us(result)})
        about = {"version": result["version"], "device": result["device"]}
    rungs = [summary(measured, rung) for rung in measured[0]["time_us"]]
    about |= {"seed": seed, "peer": sweep.peer}
    return {"command": command, **about, "rungs": rungs, "shapes": measured}
