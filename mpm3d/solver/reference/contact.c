#include "point.h"

#define RADIUS ((real)0.3)
#define STIFFNESS ((real)0.3)

static void cap(real v[3], real longest) {
    real size = norm_of(v);
    for (int a = 0; a < 3 && size > longest; a++) {
        v[a] *= longest / size;
    }
}

// Sets the impulse along the normals. Returns the hardest push, and the boundary that gave it.
static real push_out(const Model *model, Point *p, int *bearer) {
    real hardest = 0;
    for (int b = 0; b < boundary_count(model); b++) {
        Plane plane = plane_of(model, b, p->x);
        real push = STIFFNESS * (RADIUS - fmax(plane.distance, 0));
        for (int a = 0; a < 3; a++) {
            push -= (p->v[a] + p->impulse[a] - plane.velocity[a]) * plane.normal[a];
        }
        if (push <= 0 || plane.distance >= REACH) {
            continue;
        }
        for (int a = 0; a < 3; a++) {
            p->impulse[a] += push * plane.normal[a];
        }
        book_impulse(model, b, narrow(p->x), narrow(plane.normal),
                     (float)push * model->materials[p->body].mass);
        if (push > hardest) {
            hardest = push;
            *bearer = b;
        }
    }
    return hardest;
}

void find_contact_impulse(const Model *model, Point *p) {
    int bearer = boundary_count(model) - 1;
    real hardest = push_out(model, p, &bearer);
    Plane plane = plane_of(model, bearer, p->x);

    real leaving = inner(p->v, plane.normal) - inner(plane.velocity, plane.normal);
    real lifting = inner(p->grip, plane.normal);
    real friction[3];
    for (int a = 0; a < 3; a++) {
        real sliding = p->v[a] - plane.velocity[a] - leaving * plane.normal[a];
        real spring = p->grip[a] - lifting * plane.normal[a];
        friction[a] = spring - sliding;
        p->grip[a] = spring - STIFFNESS * sliding;
    }
    cap(friction, plane.friction * hardest);
    cap(p->grip, plane.friction * hardest);
    book_impulse(model, bearer, narrow(p->x), narrow(friction), model->materials[p->body].mass);
    for (int a = 0; a < 3; a++) {
        p->impulse[a] += friction[a];
    }
}
