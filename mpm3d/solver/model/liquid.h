// What a particle of water does between G2P and P2G.
#pragma once

#include "boundaries.h"
#include "materials.h"

#define FILL_TOLERANCE 0.015f // so much is noise, and correcting it would only stir the water
#define CROWDING_GAIN 4.0f    // with less, water packs in front of a moving body, and brakes it
#define NO_SLIP_LAYER 0.5f    // cells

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
    return J + model->relaxation * (float)substeps * (sparseness - CROWDING_GAIN * crowding);
}

// A viscous liquid does not slip on a surface that has any friction. The shear stress there is
// viscosity * speed / distance, and the particles of a thin layer bear it. Returns their change of
// velocity in the next P2G.
MODEL_FUNCTION Vec3 no_slip_impulse(const Model *model, unsigned near, const Material *liquid,
                                    Vec3 x, Vec3 v) {
    Vec3 impulse = vec3(0, 0, 0);
    for (near = liquid->viscosity > 0 ? near : 0; near != 0; near &= near - 1) {
        Boundary boundary = boundary_at(model, lowest_bit(near), x);
        if (boundary.friction > 0) {
            float nearness = clamp(1 - boundary.distance / NO_SLIP_LAYER, 0, 1);
            float rate = 6 * liquid->viscosity * nearness / (NO_SLIP_LAYER * NO_SLIP_LAYER);
            Vec3 slip = subtract(add(v, impulse), boundary.velocity);
            Vec3 drag = scale(slip, -clamp(rate, 0, 1));
            book_impulse(model, lowest_bit(near), x, drag, liquid->mass);
            impulse = add(impulse, drag);
        }
    }
    return impulse;
}
