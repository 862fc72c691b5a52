#include "point.h"

// Of how many of a box's faces p is in front.
static int faces_seen(const real half[3], const real p[3]) {
    int seen = 0;
    for (int a = 0; a < 3; a++) {
        seen += fabs(p[a]) - half[a] > (real)0.001;
    }
    return seen;
}

// Each of these returns the distance from p, which is negative inside, and sets the way out.

static real sphere_distance(real radius, const real p[3], real normal[3]) {
    real r = sqrt(inner(p, p));
    for (int a = 0; a < 3; a++) {
        normal[a] = r > 0 ? p[a] / r : a == 0;
    }
    return r - radius;
}

static real box_distance(const real half[3], const real p[3], real normal[3]) {
    if (faces_seen(half, p) > 1) {
        real beyond[3];
        for (int a = 0; a < 3; a++) {
            beyond[a] = p[a] - limit(p[a], -half[a], half[a]);
        }
        return sphere_distance(0, beyond, normal);
    }
    int face = 1; // on an edge the top wins, then z
    for (int a = 2; a >= 0; a -= 2) {
        if (fabs(p[a]) - half[a] > fabs(p[face]) - half[face]) {
            face = a;
        }
    }
    normal[0] = normal[1] = normal[2] = 0;
    normal[face] = p[face] < 0 ? -1 : 1;
    return fabs(p[face]) - half[face];
}

static real cylinder_distance(const real half[3], const real p[3], real normal[3]) {
    real side = sphere_distance(half[0], (real[]){p[0], 0, p[2]}, normal);
    if (side >= fabs(p[1]) - half[1]) {
        return side;
    }
    return box_distance((real[]){INFINITY, half[1], INFINITY}, p, normal);
}

static real mesh_distance(const Lattice *lattice, const real p[3], real normal[3]) {
    size_t index = 0;
    real beyond[3];
    for (int a = 0; a < 3; a++) {
        int reach = lattice->reach[a];
        real steps = rint(limit(p[a] / lattice->spacing, -reach, reach));
        index = index * (2 * reach + 1) + (size_t)(steps + reach);
        beyond[a] = p[a] - steps * lattice->spacing;
    }
    widen(lattice->samples[index].normal, normal);
    return lattice->samples[index].distance + inner(beyond, normal);
}

// A shape in its own frame, and a point there.
typedef struct {
    real half[3], axes[3][3], p[3];
} Frame;

static Frame frame_of(const Shape *shape, const real x[3]) {
    Frame frame;
    real center[3];
    widen(shape->center, center);
    widen(shape->half_size, frame.half);
    widen(shape->axes.x, frame.axes[0]);
    widen(shape->axes.y, frame.axes[1]);
    widen(shape->axes.z, frame.axes[2]);
    real from_center[3] = {x[0] - center[0], x[1] - center[1], x[2] - center[2]};
    for (int a = 0; a < 3; a++) {
        frame.p[a] = inner(frame.axes[a], from_center);
    }
    return frame;
}

// The same for any shape, wherever it stands.
static real distance_to(const Shape *shape, const real x[3], real normal[3]) {
    Frame f = frame_of(shape, x);
    real out[3], distance;
    if (shape->kind == BOX) {
        distance = box_distance(f.half, f.p, out);
    } else if (shape->kind == SPHERE) {
        distance = sphere_distance(f.half[0], f.p, out);
    } else if (shape->kind == CYLINDER) {
        distance = cylinder_distance(f.half, f.p, out);
    } else {
        distance = mesh_distance(&shape->lattice, f.p, out);
    }
    for (int a = 0; a < 3; a++) {
        normal[a] = out[0] * f.axes[0][a] + out[1] * f.axes[1][a] + out[2] * f.axes[2][a];
    }
    return distance;
}

bool is_past_a_box_edge(const Shape *shape, const real x[3]) {
    Frame frame = frame_of(shape, x);
    return shape->kind == BOX && faces_seen(frame.half, frame.p) > 1;
}

void blend_mesh_normal(const Shape *shape, const real x[3], real normal[3]) {
    const Lattice *lattice = &shape->lattice;
    Frame f = frame_of(shape, x);
    real nearest[3], blend[3] = {0, 0, 0};
    mesh_distance(lattice, f.p, nearest);
    for (int corner = 0; corner < 8; corner++) {
        real weight = 1, sample[3], seen[3];
        for (int a = 0; a < 3; a++) {
            real at = limit(f.p[a] / lattice->spacing, -lattice->reach[a], lattice->reach[a]);
            real site = floor(at) + (corner >> a & 1);
            weight *= 1 - fabs(at - site);
            sample[a] = site * lattice->spacing;
        }
        mesh_distance(lattice, sample, seen);
        for (int a = 0; a < 3 && inner(seen, nearest) >= 0; a++) {
            blend[a] += weight * seen[a];
        }
    }
    for (int a = 0; a < 3; a++) {
        blend[a] += nearest[a] / 1000;
    }
    for (int a = 0; a < 3; a++) {
        real turned = blend[0] * f.axes[0][a] + blend[1] * f.axes[1][a] + blend[2] * f.axes[2][a];
        normal[a] = turned / (norm_of(blend) + (real)1e-9);
    }
}

static void velocity_at(const Obstacle *obstacle, const real x[3], real v[3]) {
    real center[3], spin[3];
    widen(obstacle->shape.center, center);
    widen(obstacle->spin, spin);
    widen(obstacle->velocity, v);
    for (int a = 0; a < 3; a++) {
        int b = (a + 1) % 3, c = (a + 2) % 3;
        v[a] += spin[b] * (x[c] - center[c]) - spin[c] * (x[b] - center[b]);
    }
}

Plane plane_of(const Model *model, int boundary, const real x[3]) {
    Plane plane = {.friction = model->wall_friction};
    int axis = boundary - model->obstacle_count;
    if (axis >= 0) {
        real middle = (real)model->n / 2;
        plane.normal[axis] = x[axis] < middle ? 1 : -1;
        plane.distance = middle - 2 - fabs(x[axis] - middle);
        return plane;
    }
    const Obstacle *obstacle = &model->obstacles[boundary];
    plane.distance = distance_to(&obstacle->shape, x, plane.normal);
    plane.friction = obstacle->friction;
    velocity_at(obstacle, x, plane.velocity);
    return plane;
}

void move_point(const Model *model, real x[3], const real v[3], int substeps) {
    real time = fmin((real)substeps, (real)0.9 / norm_of(v));
    real to[3] = {x[0] + time * v[0], x[1] + time * v[1], x[2] + time * v[2]};
    for (int o = 0; o < model->obstacle_count; o++) {
        real carried[3], normal[3]; // where it would be, had it moved with the obstacle
        velocity_at(&model->obstacles[o], x, carried);
        for (int a = 0; a < 3; a++) {
            carried[a] = x[a] + (real)substeps * carried[a];
        }
        real room = fmax(distance_to(&model->obstacles[o].shape, carried, normal), -0.25);
        real excess = fmax(inner(carried, normal) - inner(to, normal) - room, 0);
        for (int a = 0; a < 3; a++) {
            to[a] += excess * normal[a];
        }
    }
    for (int a = 0; a < 3; a++) {
        x[a] = limit(to[a], 2, model->n - 2);
    }
}
