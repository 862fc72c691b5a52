// What the boundaries do to a particle of any field, in the next P2G.
#pragma once

#include "../solver.h"
#include "contact.h"
#include "liquid.h"

// Sand feels them only at the nodes.
MODEL_FUNCTION Vec3 boundary_impulse(const Model *model, unsigned near, Field field,
                                     const Material *material, Vec3 x, Vec3 v, float J,
                                     Vec3 *grip) {
    if (field == SOLIDS) {
        return contact_impulse(model, near, material->mass, x, v, grip);
    }
    return field == LIQUIDS ? liquid_impulse(model, near, material, x, v, J) : vec3(0, 0, 0);
}
