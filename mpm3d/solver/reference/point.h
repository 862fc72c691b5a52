// The scenes' model in plain C and in double. Each file here has the formulas of its namesake in
// ../model/, and shares no arithmetic with it.
#pragma once

#include "../../reference.h"
#include "../ledger.h"
#include "../solver.h"

typedef struct {
    real x[3], v[3], C[3][3], F[3][3], J, grip[3];
    real stress[3][3];
    real impulse[3]; // from the boundaries, in this substep's P2G
    int body;
} Point;

// A field's sums at a node. The grid update turns `v` from momentum into velocity. Water's and
// sand's last from one remap to the next.
typedef struct {
    real v[3], mass, particles;
    real offset[3]; // to the particles, summed
} FieldNode;

typedef struct {
    FieldNode fields[FIELDS];
} Node;

// The nearest piece of a wall or an obstacle.
typedef struct {
    real normal[3], distance, velocity[3], friction;
} Plane;

#define REACH ((real)1.7) // of a boundary, in cells

static inline real norm_of(const real v[3]) {
    return sqrt(inner(v, v));
}

// boundaries.c. The obstacles come first, and then the nearer wall along each axis.
static inline int boundary_count(const Model *model) {
    return model->obstacle_count + 3;
}
Plane plane_of(const Model *model, int boundary, const real x[3]);
bool is_past_a_box_edge(const Shape *shape, const real x[3]);
void blend_mesh_normal(const Shape *shape, const real x[3], real normal[3]);
void move_point(const Model *model, real x[3], const real v[3], int substeps);

// nodes.c
void update_scene_node(const Model *model, const int at[3], Node *node);

// liquid.c
void relax_liquid_volume(const Model *model, Point *p, real fill, int substeps);
void update_liquid_volume(Point *p); // from the new C
void find_liquid_impulse(const Model *model, Point *p);

// contact.c
void find_contact_impulse(const Model *model, Point *p);

// materials.c
void deform_solid(Point *p);
void find_stress(const Material *material, Point *p); // lets the material yield first
