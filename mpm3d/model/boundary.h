// What the world does to the water: gravity and the six walls.
#pragma once

#include "transfer.h"

enum { WALL = 2 }; // the walls stand at nodes WALL and n - WALL

// Material may leave a wall, but not enter it.
MODEL_FUNCTION float stop_at_walls(float v, int node, int n) {
    float least = node <= WALL ? 0 : -INFINITY;
    float most = node >= n - WALL ? 0 : INFINITY;
    return clamp(v, least, most);
}

MODEL_FUNCTION Vec3 collide_with_walls(int n, int i, int j, int k, Vec3 v) {
    return vec3(stop_at_walls(v.x, i, n), stop_at_walls(v.y, j, n), stop_at_walls(v.z, k, n));
}

// The grid update: from what P2G summed at node (i, j, k) to the velocity that G2P reads.
MODEL_FUNCTION Vec3 node_velocity(const Model *model, int i, int j, int k, Vec3 momentum,
                                  float mass) {
    if (!(mass > 1e-30f)) { // empty, or so nearly that 1 / mass would overflow
        return vec3(0, 0, 0);
    }
    Vec3 v = add_scaled(model->gravity, momentum, 1.0f / mass);
    return collide_with_walls(model->n, i, j, k, v);
}

// The last guard: whatever x is, even NaN, the result's 27 nodes are inside the grid.
MODEL_FUNCTION Vec3 keep_in_grid(Vec3 x, int n) {
    return clamp_each(x, 1.0f, (float)n - 1.51f);
}

// Where a particle at x with velocity v is one substep later.
MODEL_FUNCTION Vec3 advect(const Model *model, Vec3 x, Vec3 v) {
    return keep_in_grid(add(x, v), model->n);
}
