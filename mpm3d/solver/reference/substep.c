// The scenes' reference: P2G, the grid update and G2P, one after the other.
#include <stdlib.h>

#include "../model/remap.h"
#include "common/cli/fail.h"
#include "point.h"

typedef struct {
    Point *points;
    Node *grid;
    bool diverged;
} Reference;

static void add_to_node(const Model *model, const Point *p, const Link *link, Pass pass,
                        FieldNode *field) {
    real mass = link->weight * model->materials[p->body].mass;
    for (int a = 0; a < 3; a++) {
        field->v[a] += mass * (p->impulse[a] - 4 * inner(p->stress[a], link->offset));
    }
    if (pass.kind == IN_PLACE) {
        return;
    }
    for (int a = 0; a < 3; a++) {
        field->v[a] += mass * (p->v[a] + inner(p->C[a], link->offset));
        field->offset[a] -= link->weight * link->offset[a];
    }
    field->mass += mass;
    field->particles += link->weight;
}

static void particle_to_grid(Node *grid, const Model *model, const Pass passes[FIELDS],
                             const Point *p) {
    int first = first_own_plane(p->x);
    if (first > 2) {
        return;
    }
    Field field = field_of(model, p->body);
    Link links[27];
    find_links(model->n, p->x, links);
    for (int plane = first; plane < 3; plane += omp_get_num_threads()) {
        for (int l = 9 * plane; l < 9 * (plane + 1); l++) {
            add_to_node(model, p, &links[l], passes[field], &grid[links[l].node].fields[field]);
        }
    }
}

// Returns whether it has run away.
static bool grid_to_particle(const Node *grid, const Model *model, const Pass passes[FIELDS],
                             Point *p) {
    Field field = field_of(model, p->body);
    Link links[27];
    find_links(model->n, p->x, links);
    memset(p->v, 0, sizeof p->v);
    memset(p->C, 0, sizeof p->C);
    real particles = 0;
    for (const Link *link = links; link < links + 27; link++) {
        const FieldNode *fields = grid[link->node].fields;
        gather_link(link, fields[field].v, p->v, p->C);
        for (int any = 0; any < FIELDS; any++) {
            particles += link->weight * fields[any].particles;
        }
    }
    Pass pass = passes[field];
    if (pass.kind != IN_PLACE) {
        if (field == LIQUIDS) {
            relax_liquid_volume(model, p, particles * model->particle_volume, pass.elapsed);
        }
        move_point(model, p->x, p->v, pass.elapsed);
    }
    if (field == LIQUIDS) {
        update_liquid_volume(p);
    } else {
        deform_solid(p);
    }
    find_stress(&model->materials[p->body], p);
    return !(inner(p->v, p->v) < 1);
}

// A field that stays in place starts from the momentum that it has, and any other from nothing.
static void reset_grid(Node *grid, int n, const Pass passes[FIELDS]) {
#pragma omp parallel for
    for (size_t node = 0; node < (size_t)n * n * n; node++) {
        for (int f = 0; f < FIELDS; f++) {
            FieldNode *field = &grid[node].fields[f];
            if (passes[f].kind != IN_PLACE) {
                *field = (FieldNode){0};
            }
            for (int a = 0; a < 3; a++) {
                field->v[a] *= field->mass;
            }
        }
    }
}

static void update_grid(Node *grid, const Model *model) {
    int n = model->n;
#pragma omp parallel for
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            for (int k = 0; k < n; k++) {
                update_scene_node(model, (int[]){i, j, k}, &grid[((size_t)i * n + j) * n + k]);
            }
        }
    }
}

static void substep(Reference *r, const Model *model, int step, int substeps) {
    // The obstacles stand as in `now` until G2P, and then as in `next`.
    Model now = model_at(model, step), next = model_at(model, step + 1);
    Pass before[FIELDS], after[FIELDS];
    for (int field = 0; field < FIELDS; field++) {
        before[field] = pass_at(model, field, step, substeps);
        after[field] = pass_at(model, field, step + 1, substeps);
    }
    reset_grid(r->grid, model->n, before);
#pragma omp parallel for
    for (int p = 0; p < model->count; p++) {
        Point *point = &r->points[p];
        memset(point->impulse, 0, sizeof point->impulse);
        if (field_of(model, point->body) == LIQUIDS) {
            find_liquid_impulse(&now, point);
        } else if (field_of(model, point->body) == SOLIDS) {
            find_contact_impulse(&now, point);
        }
    }
#pragma omp parallel
    for (int p = 0; p < model->count; p++) {
        particle_to_grid(r->grid, &now, before, &r->points[p]);
    }
    update_grid(r->grid, &now);
    bool diverged = false;
#pragma omp parallel for reduction(| : diverged)
    for (int p = 0; p < model->count; p++) {
        diverged |= grid_to_particle(r->grid, &next, after, &r->points[p]);
    }
    r->diverged |= diverged;
}

static void advance(void *state, const Model *model, int substeps, PhaseTimer *timer) {
    for (int step = 0; step < substeps; step++) {
        substep(state, model, step, substeps);
    }
    end_phase(timer, "substep");
}

static size_t bytes_needed(const Model *model) {
    return sizeof(Point) * capacity(model) + sizeof(Node) * model->n * model->n * model->n;
}

static void *create(const Model *model, const Particle *start) {
    Reference *r = host_alloc(1, sizeof *r);
    r->points = host_alloc(capacity(model), sizeof(Point));
    r->grid = host_alloc((size_t)model->n * model->n * model->n, sizeof(Node));
    for (size_t i = 0; i < capacity(model); i++) {
        Point *p = &r->points[i];
        widen(start[i].x, p->x);
        widen(start[i].v, p->v);
        widen(start[i].grip, p->grip);
        widen_matrix(start[i].C, p->C);
        widen_matrix(start[i].F, p->F);
        p->J = start[i].J;
        p->body = start[i].body;
        find_stress(&model->materials[p->body], p);
    }
    return r;
}

static void read_particles(void *state, const Model *model, Particle *out) {
    Reference *r = state;
    for (int i = 0; i < model->count; i++) {
        Point *p = &r->points[i];
        out[i] = (Particle){.x = narrow(p->x),
                            .v = narrow(p->v),
                            .J = (float)p->J,
                            .body = p->body,
                            .C = narrow_matrix(p->C),
                            .F = narrow_matrix(p->F),
                            .grip = narrow(p->grip)};
    }
}

static bool diverged(void *state) {
    return ((Reference *)state)->diverged;
}

static void destroy(void *state) {
    Reference *r = state;
    free(r->points);
    free(r->grid);
    free(r);
}

const Solver scene_reference_solver = {
    .name = "reference",
    .on_host = true,
    .bytes_needed = bytes_needed,
    .create = create,
    .advance = advance,
    .read = read_particles,
    .diverged = diverged,
    .destroy = destroy,
};
