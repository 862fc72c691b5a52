"""mpm3d's default scene in Taichi, written the way Taichi's own MPM examples are.

One kernel holds a substep's four loops, over dense fields, and P2G's += is atomic.
"""

# Taichi reads a kernel's annotations while it runs, so they cannot be postponed here.
import math
import time
from dataclasses import dataclass

import numpy as np  # type: ignore[import-not-found, unused-ignore]
import taichi as ti  # type: ignore[import-untyped, import-not-found, unused-ignore]

FRAME_SECONDS = 0.004
STIFFNESS = 400.0
GRAVITY = 9.8
WALL = 2


@dataclass
class Run:
    time_us: float  # per substep
    center_of_mass: list[float]


def simulate(arch: str, n: int, frames: int, threads: int) -> Run:
    """Runs `frames` frames on `arch` ("cuda" or "cpu"), with compilation left out of the time."""
    ti.init(
        arch=getattr(ti, arch),
        enable_fallback=False,
        cpu_max_num_threads=threads,
        offline_cache=False,
        log_level=ti.ERROR,
    )
    count = n**3 // 4
    substeps = math.ceil(20 * n / 64)
    dt = FRAME_SECONDS / substeps
    dx = 1 / n

    x = ti.Vector.field(3, ti.f32, count)
    v = ti.Vector.field(3, ti.f32, count)
    affine = ti.Matrix.field(3, 3, ti.f32, count)
    volume = ti.field(ti.f32, count)
    grid_v = ti.Vector.field(3, ti.f32, (n, n, n))
    grid_m = ti.field(ti.f32, (n, n, n))

    def substep_source():  # type: ignore[no-untyped-def]  # Taichi rejects "-> None"
        for node in ti.grouped(grid_m):
            grid_v[node] = ti.Vector.zero(ti.f32, 3)
            grid_m[node] = 0.0

        for p in x:
            base = ti.cast(x[p] * n - 0.5, ti.i32)
            f = x[p] * n - base
            w = [0.5 * (1.5 - f) ** 2, 0.75 - (f - 1) ** 2, 0.5 * (f - 0.5) ** 2]
            stress = -4 * dt * STIFFNESS * (volume[p] - 1) / dx**2
            slope = affine[p] + stress * ti.Matrix.identity(ti.f32, 3)
            velocity = v[p]
            for i, j, k in ti.static(ti.ndrange(3, 3, 3)):
                offset = ti.Vector([i, j, k])
                weight = w[i].x * w[j].y * w[k].z
                grid_v[base + offset] += weight * (velocity + slope @ ((offset - f) * dx))
                grid_m[base + offset] += weight

        for node in ti.grouped(grid_m):
            if grid_m[node] > 0:
                velocity = grid_v[node] / grid_m[node]
                velocity.y -= dt * GRAVITY
                entering = (node <= WALL) & (velocity < 0) | (node >= n - WALL) & (velocity > 0)
                grid_v[node] = ti.select(entering, 0.0, velocity)

        for p in x:
            base = ti.cast(x[p] * n - 0.5, ti.i32)
            f = x[p] * n - base
            w = [0.5 * (1.5 - f) ** 2, 0.75 - (f - 1) ** 2, 0.5 * (f - 0.5) ** 2]
            velocity = ti.Vector.zero(ti.f32, 3)
            slope = ti.Matrix.zero(ti.f32, 3, 3)
            for i, j, k in ti.static(ti.ndrange(3, 3, 3)):
                offset = ti.Vector([i, j, k])
                share = w[i].x * w[j].y * w[k].z * grid_v[base + offset]
                velocity += share
                slope += 4 * n * share.outer_product(offset - f)
            v[p] = velocity
            affine[p] = slope
            x[p] = ti.math.clamp(x[p] + dt * velocity, dx, (n - 1.51) * dx)
            volume[p] *= 1 + dt * slope.trace()

    substep = ti.kernel(substep_source)

    def restart() -> None:
        x.from_numpy(np.random.default_rng(1).uniform(0.2, 0.6, (count, 3)).astype(np.float32))
        v.fill(0)
        affine.fill(0)
        volume.fill(1)
        ti.sync()

    restart()
    substep()  # compiles
    restart()
    began = time.perf_counter()
    for _ in range(frames * substeps):
        substep()
    ti.sync()
    seconds = time.perf_counter() - began
    center = x.to_numpy().mean(axis=0, dtype=np.float64)
    return Run(1e6 * seconds / (frames * substeps), [float(c) for c in center])
