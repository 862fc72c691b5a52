#include "point.h"

static bool is_thick_at(const Model *model, int obstacle, const Plane *plane, const real x[3]) {
    real beneath[3];
    for (int a = 0; a < 3; a++) {
        beneath[a] = x[a] - (plane->distance + (real)1.5) * plane->normal[a];
    }
    return !model->obstacles[obstacle].is_thin || plane_of(model, obstacle, beneath).distance < 0;
}

// By how much the space around the particle is fuller than its J says, beyond a tolerance. Too
// full counts four times as much as too empty, and either far less beside a boundary.
static real excess_fill(const Model *model, const Point *p, real fill) {
    real open = 1, between_walls = 1, least = 0;
    for (int b = 0; b < boundary_count(model); b++) {
        Plane plane = plane_of(model, b, p->x);
        real share = pow(limit(1 - plane.distance / REACH, 0, 1), 2) / 2;
        open *= 1 - share;
        if (b >= model->obstacle_count) {
            between_walls *= 1 - share;
        } else if (share > 0 && is_thick_at(model, b, &plane, p->x)) {
            least = fmax(least, share);
        }
    }
    least = fmax(least, 1 - between_walls);
    const real tolerance = (real)0.015;
    real excess = 4 * limit(p->J * (fill + least) - 1 - tolerance, 0, 1) +
                  limit(p->J * (fill + 1 - open) - 1 + tolerance, -1, 0);
    return excess * fmax(1 - 500 * (1 - open), (real)0.15);
}

void relax_liquid_volume(const Model *model, Point *p, real fill, int substeps) {
    p->J -= (real)substeps * model->relaxation * excess_fill(model, p, fill);
}

void update_liquid_volume(Point *p) {
    real divergence = p->C[0][0] + p->C[1][1] + p->C[2][2];
    p->J = limit(p->J * (1 + divergence), 0, 1);
}

void find_liquid_impulse(const Model *model, Point *p) {
    const Material *liquid = &model->materials[p->body];
    for (int b = 0; b < boundary_count(model); b++) {
        Plane plane = plane_of(model, b, p->x);
        real nearness = limit(1 - 2 * plane.distance, 0, 1);
        real push = (real)0.8 * nearness * liquid->lambda * (1 - p->J);
        real rate = plane.friction > 0 ? fmin(24 * liquid->viscosity * nearness, 1) : 0;
        real change[3];
        for (int a = 0; a < 3; a++) {
            change[a] =
                push * plane.normal[a] + rate * (plane.velocity[a] - p->v[a] - p->impulse[a]);
            p->impulse[a] += change[a];
        }
        book_impulse(model, b, narrow(p->x), narrow(change), liquid->mass);
    }
}
