// The grid update. A node has a velocity for each field. With only one, water would stick to a
// solid, and the film between a ball and the floor could never be squeezed out.
#pragma once

#include "../solver.h"
#include "boundaries.h"

// Nodes this near an obstacle's face stop water and sand, so even the thinnest plate has a layer of
// them on each side. With less skin, a free node would lose much of its stencil to the obstacle,
// and the pressure from the other side would drive the water in for ever.
#define OBSTACLE_SKIN 0.99f

// Solids stop the water at nodes that they fill by this much, and fully at twice that. It
// comes to the same skin.
#define SOLID_FILL 0.02f

// P2G sums four floats at a node for each of a field's layers.
enum {
    MOMENTUM, // and mass
    OFFSET,   // from the node to the particles; and particles
    LAYERS
};

// The sums of mass cannot tell how full a node is if some particles of water are heavier than
// others.
MODEL_FUNCTION bool must_count_particles(const Model *model, int field) {
    return field == LIQUIDS && model->liquid_mass == 0;
}

// Offsets give water the normal of a solid, and tell which side of a thin obstacle a flow is on.
static inline bool needs_layer(const Model *model, int field, int layer) {
    bool meets_water = field != LIQUIDS && has_field(model, LIQUIDS);
    bool meets_plate = flows(field) && thin_obstacles(model) != 0;
    return has_field(model, field) &&
           (layer == MOMENTUM || meets_water || meets_plate || must_count_particles(model, field));
}

typedef struct {
    Vec3 mean;    // the first three sums over the fourth, or 0 if that is
    float weight; // the fourth
} Layer;

typedef struct {
    Layer layers[FIELDS][LAYERS];
} NodeSums;

// What G2P reads.
typedef struct {
    Vec3 velocities[FIELDS];
    float fill; // for water: the share of space that all materials take up
} NodeFlow;

// Coulomb friction: losing `impact` of speed into a surface costs friction * impact along it.
MODEL_FUNCTION Vec3 apply_friction(Vec3 sliding, float impact, float friction) {
    float speed = length(sliding);
    float loss = friction * impact;
    return scale(sliding, speed > loss ? 1.0f - loss / speed : 0.0f);
}

// Whether the obstacle acts on the node x, whose particles lie around x + offset. If so, it sets
// the normal.
MODEL_FUNCTION bool owns_node(const Obstacle *obstacle, Vec3 x, Vec3 offset, Vec3 *normal) {
    const Shape *shape = &obstacle->shape;
    Surface surface = nearest_surface(shape, x);
    if (obstacle->is_thin && surface.distance < BOUNDARY_REACH) {
        // A node behind a plate must hold back the particles in front, not those on its own side.
        Surface seen = nearest_surface(shape, add(x, offset));
        float height = seen.distance - dot(seen.normal, offset); // of the node, above that face
        if (height < 0.1f && dot(seen.normal, surface.normal) < 0.5f) {
            *normal = seen.normal;
            return true;
        }
    }
    if (!(surface.distance < OBSTACLE_SKIN)) {
        return false;
    }
    Vec3 p = in_frame_of(shape, x);
    *normal = surface.normal;
    if (shape->kind == MESH) { // under pressure, a normal that is a little off is a large force
        Vec3 side = mesh_surface(&shape->lattice, p).normal;
        Vec3 blend = add_scaled(blended_surface(&shape->lattice, p, side).normal, side, 1e-3f);
        *normal = transform(shape->axes, scale(blend, 1 / (length(blend) + 1e-9f)));
    }
    // The skin ends at a box's edges, or it would narrow every hole by two cells.
    return shape->kind != BOX || !is_past_an_edge(box_gaps(shape->half_size, p));
}

// The velocity at the node x, once it has stopped moving into the obstacle.
MODEL_FUNCTION Vec3 collide_with_obstacle(const Obstacle *obstacle, Vec3 x, Vec3 offset, Vec3 v) {
    Vec3 normal;
    if (!owns_node(obstacle, x, offset, &normal)) {
        return v;
    }
    Vec3 carried = obstacle_velocity(obstacle, x);
    Vec3 relative = subtract(v, carried);
    float impact = -dot(relative, normal);
    if (impact <= 0) {
        return v;
    }
    return add(carried,
               apply_friction(add_scaled(relative, normal, impact), impact, obstacle->friction));
}

MODEL_FUNCTION Vec3 collide_with_boundaries(const Model *model, unsigned near, int i, int j, int k,
                                            const Layer layers[LAYERS], Vec3 v) {
    Vec3 x = vec3((float)i, (float)j, (float)k);
    for (unsigned left = near & ~ALL_WALLS; left != 0; left &= left - 1) {
        int o = lowest_bit(left);
        Vec3 after = collide_with_obstacle(&model->obstacles[o], x, layers[OFFSET].mean, v);
        book_impulse(model, o, x, subtract(after, v), layers[MOMENTUM].weight);
        v = after;
    }
    if ((near & ALL_WALLS) == 0) {
        return v;
    }
    Vec3 sliding = collide_with_walls(model->n, i, j, k, v);
    float impact = length(subtract(v, sliding));
    return impact > 0 ? apply_friction(sliding, impact, model->wall_friction) : v;
}

MODEL_FUNCTION Layer merged(Layer a, Layer b) {
    float weight = a.weight + b.weight;
    float share_of_a = a.weight > 0 ? a.weight / weight : 0;
    Layer both = {add_scaled(b.mean, subtract(a.mean, b.mean), share_of_a), weight};
    return both;
}

// Multi-material contact with no friction: if water and a solid approach each other along the
// solid's normal, they share their momentum along it.
MODEL_FUNCTION void collide_fields(const Model *model, Layer offset, Layer *liquid, Layer *solid) {
    float firmness = clamp(offset.weight * model->particle_volume / SOLID_FILL - 1, 0, 1);
    if (firmness == 0 || liquid->weight == 0) {
        return;
    }
    Vec3 inwards = scale(offset.mean, 1 / sqrtf(dot(offset.mean, offset.mean) + 1e-8f));
    float approach = clamp(dot(subtract(liquid->mean, solid->mean), inwards), 0, INFINITY);
    float per_mass = firmness * approach / (liquid->weight + solid->weight);
    liquid->mean = add_scaled(liquid->mean, inwards, -per_mass * solid->weight);
    solid->mean = add_scaled(solid->mean, inwards, per_mass * liquid->weight);
}

MODEL_FUNCTION NodeFlow update_node(const Model *model, unsigned near, int i, int j, int k,
                                    const NodeSums *sums) {
    const Layer *liquids = sums->layers[LIQUIDS];
    const Layer *grains = sums->layers[GRAINS];
    const Layer *solids = sums->layers[SOLIDS];
    Layer liquid = liquids[MOMENTUM];
    Layer solid = merged(grains[MOMENTUM], solids[MOMENTUM]); // sand does not slide on solids
    Layer offset = merged(grains[OFFSET], solids[OFFSET]);
    collide_fields(model, offset, &liquid, &solid);

    NodeFlow flow = {{{0, 0, 0}}, 0};
    flow.velocities[SOLIDS] = add(solid.mean, model->gravity);
    if (grains[MOMENTUM].weight > 0) {
        flow.velocities[GRAINS] =
            collide_with_boundaries(model, near, i, j, k, grains, flow.velocities[SOLIDS]);
    }
    if (liquid.weight > 0) {
        flow.velocities[LIQUIDS] = collide_with_boundaries(model, near, i, j, k, liquids,
                                                           add(liquid.mean, model->gravity));
        float particles = must_count_particles(model, LIQUIDS)
                              ? liquids[OFFSET].weight
                              : quick_divide(liquid.weight, model->liquid_mass);
        flow.fill = (particles + offset.weight) * model->particle_volume;
    }
    return flow;
}
