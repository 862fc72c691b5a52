// What a particle of water does between G2P and P2G.
#pragma once

#include "boundaries.h"
#include "materials.h"

#define FILL_TOLERANCE 0.015f // so much is noise, and correcting it would only stir the water
#define CROWDING_GAIN 4.0f    // with less, water packs in front of a moving body, and brakes it
#define CONTACT_LAYER 0.5f    // cells

// Beside a boundary the fill is less certain. Correcting it at the full rate would make that water
// lighter than the rest, and it would rise for ever.
#define BOUNDARY_CAUTION 0.15f
#define EDGE_SHARE 0.002f // the caution comes in without a jump, at the edge of its reach

// A free node whose stencil reaches into a boundary misses the pressure from that side, and would
// pack water against it. So the boundary pushes back with this share of the pressure.
#define MISSING_PRESSURE 0.2f

// How much of a particle's neighbourhood lies behind a plane. It is a close fit to the B-spline
// applied twice, as a fill is: once by P2G and once by G2P.
MODEL_FUNCTION float share_behind(float distance) {
    float nearness = clamp(1 - distance / BOUNDARY_REACH, 0, 1);
    return 0.5f * nearness * nearness;
}

// A mesh may be thin in one place and thick in another.
MODEL_FUNCTION bool is_thick_at(const Obstacle *obstacle, Vec3 x, Boundary boundary) {
    Vec3 beneath = add_scaled(x, boundary.normal, -boundary.distance - 1.5f);
    return !obstacle->is_thin || nearest_surface(&obstacle->shape, beneath).distance < 0;
}

typedef struct {
    float least, most;
} Bounds;

// The share of a neighbourhood that the boundaries take up. Only its bounds are known, because
// obstacles may overlap, and there may be water behind a thin one.
MODEL_FUNCTION Bounds boundary_fill(const Model *model, unsigned near, Vec3 x) {
    float clear_of_walls = 1, clear_of_all = 1, thickest = 0;
    for (; near != 0; near &= near - 1) {
        int bit = lowest_bit(near);
        Boundary boundary = boundary_at(model, bit, x);
        float share = share_behind(boundary.distance);
        clear_of_all *= 1 - share;
        if (bit >= FIRST_WALL) {
            clear_of_walls *= 1 - share;
        } else if (share > thickest && is_thick_at(&model->obstacles[bit], x, boundary)) {
            thickest = share;
        }
    }
    Bounds fill = {clamp(1 - clear_of_walls, thickest, 1), 1 - clear_of_all};
    return fill;
}

// J follows the flow on the grid. It never exceeds 1: water holds no tension.
MODEL_FUNCTION float liquid_volume(float J, Mat3 C) {
    return clamp(J * (1 + trace(C)), 0, 1);
}

// That never sees the particles themselves bunch up or trap air. So at each remap, J is also drawn
// towards the truth, which is 1 / fill.
MODEL_FUNCTION float relaxed_volume(const Model *model, unsigned near, Vec3 x, float J, float fill,
                                    int substeps) {
    Bounds taken = boundary_fill(model, near, x);
    float crowding = clamp(J * (fill + taken.least) - 1 - FILL_TOLERANCE, 0, 1);
    float sparseness = clamp(1 - FILL_TOLERANCE - J * (fill + taken.most), 0, 1);
    float rate = model->relaxation * clamp(1 - taken.most / EDGE_SHARE, BOUNDARY_CAUTION, 1);
    return J + rate * (float)substeps * (sparseness - CROWDING_GAIN * crowding);
}

// The change of velocity that the boundaries give a particle in the next P2G. Only a thin layer of
// them feels it. Beside the push, a viscous liquid does not slip on a surface that has any
// friction: the shear stress there is viscosity * speed / distance.
MODEL_FUNCTION Vec3 liquid_impulse(const Model *model, unsigned near, const Material *liquid,
                                   Vec3 x, Vec3 v, float J) {
    Vec3 impulse = vec3(0, 0, 0);
    for (; near != 0; near &= near - 1) {
        Boundary boundary = boundary_at(model, lowest_bit(near), x);
        if (boundary.distance >= CONTACT_LAYER) {
            continue;
        }
        // It falls to 0 across the layer, and its integral is 1.
        float share = 2 / CONTACT_LAYER * clamp(1 - boundary.distance / CONTACT_LAYER, 0, 1);
        float push = MISSING_PRESSURE * liquid->lambda * (1 - J) * share;
        float rate = boundary.friction > 0 ? 3 / CONTACT_LAYER * liquid->viscosity * share : 0;
        Vec3 slip = subtract(add(v, impulse), boundary.velocity);
        Vec3 change = add_scaled(scale(boundary.normal, push), slip, -clamp(rate, 0, 1));
        book_impulse(model, lowest_bit(near), x, change, liquid->mass);
        impulse = add(impulse, change);
    }
    return impulse;
}
