#include "point.h"

#define SKIN ((real)0.99)

static void brake(real v[3], real loss) {
    real speed = norm_of(v);
    for (int a = 0; a < 3; a++) {
        v[a] = speed > loss ? v[a] * (speed - loss) / speed : 0;
    }
}

// Returns whether the obstacle acts on the node at x. The plane is then the one that it acts with.
static bool find_plane(const Model *model, int obstacle, const real x[3], const FieldNode *field,
                       Plane *plane) {
    *plane = plane_of(model, obstacle, x);
    if (model->obstacles[obstacle].is_thin && plane->distance < REACH) {
        real centroid[3];
        for (int a = 0; a < 3; a++) {
            centroid[a] = x[a] + field->offset[a] / field->particles;
        }
        Plane seen = plane_of(model, obstacle, centroid);
        real height = seen.distance + inner(seen.normal, x) - inner(seen.normal, centroid);
        if (height < (real)0.1 && inner(seen.normal, plane->normal) < (real)0.5) {
            memcpy(plane->normal, seen.normal, sizeof seen.normal);
            return true;
        }
    }
    const Shape *shape = &model->obstacles[obstacle].shape;
    if (plane->distance < SKIN && shape->kind == MESH) {
        blend_mesh_normal(shape, x, plane->normal);
    }
    return plane->distance < SKIN && !is_past_a_box_edge(shape, x);
}

static void stop_at_obstacle(const Model *model, int obstacle, const real x[3], FieldNode *field) {
    Plane plane;
    if (!find_plane(model, obstacle, x, field, &plane)) {
        return;
    }
    real *v = field->v, change[3] = {-v[0], -v[1], -v[2]};
    real outward = fmin(inner(v, plane.normal) - inner(plane.velocity, plane.normal), 0);
    for (int a = 0; a < 3; a++) {
        v[a] -= plane.velocity[a] + outward * plane.normal[a];
    }
    brake(v, -outward * plane.friction);
    for (int a = 0; a < 3; a++) {
        v[a] += plane.velocity[a];
        change[a] += v[a];
    }
    book_impulse(model, obstacle, narrow(x), narrow(change), (float)field->mass);
}

static void stop_at_box(const Model *model, const int at[3], real v[3]) {
    real lost[3] = {0, 0, 0};
    for (int a = 0; a < 3; a++) {
        if ((at[a] < 3 && v[a] < 0) || (at[a] > model->n - 3 && v[a] > 0)) {
            lost[a] = v[a];
            v[a] = 0;
        }
    }
    brake(v, norm_of(lost) * model->wall_friction);
}

static void share_momentum(const Model *model, FieldNode *liquid, FieldNode *solid) {
    const real *offset = solid->offset;
    real firmness = limit(solid->particles * model->particle_volume / (real)0.02 - 1, 0, 1);
    if (firmness == 0 || liquid->mass == 0) {
        return;
    }
    real size = hypot(norm_of(offset), (real)1e-4 * solid->particles);
    real approach = (inner(liquid->v, offset) - inner(solid->v, offset)) / size;
    real reduced_mass = liquid->mass * solid->mass / (liquid->mass + solid->mass);
    for (int a = 0; a < 3; a++) {
        real impulse = firmness * reduced_mass * fmax(approach, 0) * offset[a] / size;
        liquid->v[a] -= impulse / liquid->mass;
        solid->v[a] += impulse / solid->mass;
    }
}

// From momentum to velocity, with gravity.
static void accelerate(const Model *model, FieldNode *field) {
    real gravity[3];
    widen(model->gravity, gravity);
    for (int a = 0; a < 3 && field->mass > 0; a++) {
        field->v[a] = field->v[a] / field->mass + gravity[a];
    }
}

static void finish_flowing_field(const Model *model, const int at[3], FieldNode *field) {
    if (field->mass == 0) {
        return;
    }
    for (int o = 0; o < model->obstacle_count; o++) {
        stop_at_obstacle(model, o, (real[]){at[0], at[1], at[2]}, field);
    }
    stop_at_box(model, at, field->v);
}

void update_scene_node(const Model *model, const int at[3], Node *node) {
    FieldNode *liquid = &node->fields[LIQUIDS];
    FieldNode *sand = &node->fields[GRAINS];
    FieldNode *solid = &node->fields[SOLIDS];
    FieldNode dry = {.mass = sand->mass + solid->mass,
                     .particles = sand->particles + solid->particles};
    if (liquid->mass + dry.mass == 0) {
        return;
    }
    for (int a = 0; a < 3; a++) {
        dry.v[a] = sand->v[a] + solid->v[a];
        dry.offset[a] = sand->offset[a] + solid->offset[a];
    }
    accelerate(model, liquid);
    accelerate(model, &dry);
    share_momentum(model, liquid, &dry);
    memcpy(sand->v, dry.v, sizeof dry.v);
    memcpy(solid->v, dry.v, sizeof dry.v);
    finish_flowing_field(model, at, liquid);
    finish_flowing_field(model, at, sand);
}
