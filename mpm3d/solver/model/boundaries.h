// Walls and obstacles, as a particle sees them. A set of them is a word with a bit for each, so
// that the loops here visit only those that are near.
#pragma once

#include "../../model/boundary.h"
#include "../ledger.h"
#include "quick.h"
#include "shapes.h"

// The obstacles' bits come first, and then one for the two walls across each axis.
enum { FIRST_WALL = MAX_OBSTACLES, ALL_WALLS = 7 << FIRST_WALL };

// A boundary does nothing to a particle or a node that is further away than this.
#define BOUNDARY_REACH 1.7f

// A particle that finds itself deep inside is let out by so much in each substep.
#define GENTLE_PUSH 0.25f

// No particle steps over a cell. At the usual time step, that is twice the fastest fall or more.
#define LONGEST_MOVE 0.9f

// The nearest piece of one.
typedef struct {
    Vec3 normal;
    float distance;
    Vec3 velocity;
    float friction;
} Boundary;

MODEL_FUNCTION unsigned all_boundaries(const Model *model) {
    return ALL_WALLS | ((1U << model->obstacle_count) - 1);
}

MODEL_FUNCTION unsigned thin_obstacles(const Model *model) {
    unsigned thin = 0;
    for (int o = 0; o < model->obstacle_count; o++) {
        thin |= model->obstacles[o].is_thin ? 1U << o : 0;
    }
    return thin;
}

MODEL_FUNCTION Vec3 obstacle_velocity(const Obstacle *obstacle, Vec3 x) {
    return add(obstacle->velocity, cross(obstacle->spin, subtract(x, obstacle->shape.center)));
}

MODEL_FUNCTION Boundary nearer_wall(const Model *model, int axis, Vec3 x) {
    Vec3 along = vec3(axis == 0 ? 1.0f : 0, axis == 1 ? 1.0f : 0, axis == 2 ? 1.0f : 0);
    float to_first = dot(x, along) - WALL;
    float to_second = (float)(model->n - WALL) - dot(x, along);
    bool is_first = to_first < to_second;
    Boundary wall = {scale(along, is_first ? 1.0f : -1.0f), is_first ? to_first : to_second,
                     vec3(0, 0, 0), model->wall_friction};
    return wall;
}

MODEL_FUNCTION Boundary boundary_at(const Model *model, int bit, Vec3 x) {
    if (bit >= FIRST_WALL) {
        return nearer_wall(model, bit - FIRST_WALL, x);
    }
    const Obstacle *obstacle = &model->obstacles[bit];
    Surface surface = nearest_surface(&obstacle->shape, x);
    Boundary boundary = {surface.normal, surface.distance, obstacle_velocity(obstacle, x),
                         obstacle->friction};
    return boundary;
}

MODEL_FUNCTION Vec3 no_longer_than(Vec3 v, float limit) {
    float squared = dot(v, v);
    return squared > limit * limit ? scale(v, limit / sqrtf(squared)) : v;
}

// Shortens a step so that it ends `clearance` outside the shape. The surface is the one that the
// particle faced before the step, or it could step right through a thin plate.
MODEL_FUNCTION Vec3 keep_out(const Shape *shape, Vec3 from, Vec3 to, float clearance) {
    Surface surface = nearest_surface(shape, from);
    float room = clamp(surface.distance - clearance, -GENTLE_PUSH, INFINITY);
    float height = room + dot(subtract(to, from), surface.normal);
    return height < 0 ? add_scaled(to, surface.normal, -height) : to;
}

// Where a particle at x with velocity v is so many substeps later. The grid only slows a particle
// near a boundary, so under pressure it would creep in. The obstacles stand where the substeps
// leave them.
MODEL_FUNCTION Vec3 advect_among(const Model *model, unsigned near, Vec3 x, Vec3 v, int substeps) {
    Vec3 to = add(x, no_longer_than(scale(v, (float)substeps), LONGEST_MOVE));
    for (near &= ~ALL_WALLS; near != 0; near &= near - 1) {
        const Obstacle *obstacle = &model->obstacles[lowest_bit(near)];
        Vec3 carried = add_scaled(x, obstacle_velocity(obstacle, x), (float)substeps);
        to = keep_out(&obstacle->shape, carried, to, 0);
    }
    return clamp_each(to, WALL, (float)(model->n - WALL));
}

// False only if, for so many substeps to come, the boundary leaves alone all that is in the cube
// which reaches `half` each way from `middle`.
MODEL_FUNCTION bool may_come_near(const Model *model, int bit, Vec3 middle, float half,
                                  int substeps) {
    if (bit >= FIRST_WALL) {
        return nearer_wall(model, bit - FIRST_WALL, middle).distance < half + BOUNDARY_REACH;
    }
    const Obstacle *obstacle = &model->obstacles[bit];
    const Shape *shape = &obstacle->shape;
    float top_speed =
        length(obstacle->velocity) + length(obstacle->spin) * length(shape->half_size);
    // The cube stays square to the obstacle's box only if that is never turned.
    bool is_square = trace(shape->axes) == 3 && top_speed == 0;
    float reach = (is_square ? 1 : 1.7321f) * (half + BOUNDARY_REACH) + top_speed * (float)substeps;
    return largest(box_gaps(shape->half_size, in_frame_of(shape, middle))) < reach;
}

MODEL_FUNCTION unsigned boundaries_near(const Model *model, Vec3 middle, float half, int substeps) {
    unsigned near = 0;
    for (unsigned left = all_boundaries(model); left != 0; left &= left - 1) {
        int bit = lowest_bit(left);
        near |= may_come_near(model, bit, middle, half, substeps) ? 1U << bit : 0;
    }
    return near;
}
