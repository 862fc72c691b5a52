// Jelly and snow meet walls and obstacles at their particles. At the nodes, a ball would have a
// flat foot a cell or two wide, and would not roll.
//
// A particle is a small ball on a damped spring, with a second spring along the surface for static
// friction, as in the discrete element method of Cundall and Strack (1979).
#pragma once

#include "boundaries.h"

#define CONTACT_RADIUS 0.3f    // about half the usual spacing
#define CONTACT_STIFFNESS 0.3f // a lone particle undoes this share of its overlap in a substep

MODEL_FUNCTION Vec3 tangential(Vec3 v, Vec3 normal) {
    return add_scaled(v, normal, -dot(v, normal));
}

// The change of velocity that the boundaries give a particle in the next P2G. Its friction is with
// the one that pushes hardest. `grip` is read and written only near a boundary.
MODEL_FUNCTION Vec3 contact_impulse(const Model *model, unsigned near, float mass, Vec3 x, Vec3 v,
                                    Vec3 *grip) {
    Vec3 impulse = vec3(0, 0, 0);
    Boundary bearer = {{0, 0, 0}, 0, {0, 0, 0}, 0};
    int bearers_bit = FIRST_WALL;
    float hardest = 0;
    bool is_near = false;
    for (; near != 0; near &= near - 1) {
        Boundary boundary = boundary_at(model, lowest_bit(near), x);
        if (boundary.distance >= BOUNDARY_REACH) {
            continue;
        }
        is_near = true;
        float overlap = CONTACT_RADIUS - clamp(boundary.distance, 0, INFINITY);
        float leaving = dot(subtract(add(v, impulse), boundary.velocity), boundary.normal);
        float push = clamp(CONTACT_STIFFNESS * overlap - leaving, 0, INFINITY);
        impulse = add_scaled(impulse, boundary.normal, push);
        book_impulse(model, lowest_bit(near), x, boundary.normal, mass * push);
        if (push > hardest) {
            hardest = push;
            bearer = boundary;
            bearers_bit = lowest_bit(near);
        }
    }
    if (!is_near) {
        return impulse;
    }
    float coulomb_limit = bearer.friction * hardest;
    Vec3 sliding = tangential(subtract(v, bearer.velocity), bearer.normal);
    Vec3 spring = tangential(*grip, bearer.normal);
    *grip = no_longer_than(add_scaled(spring, sliding, -CONTACT_STIFFNESS), coulomb_limit);
    Vec3 friction = no_longer_than(subtract(spring, sliding), coulomb_limit);
    book_impulse(model, bearers_bit, x, friction, mass);
    return add(impulse, friction);
}
