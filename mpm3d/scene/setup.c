// From metres and seconds to the grid units of mpm.h.
#include <string.h>

#include "../model/boundary.h"
#include "common/cli/fail.h"
#include "scene.h"

// Undamped, jelly keeps up a shiver a few cells long, and that walks it down slopes which should
// hold it. This viscosity, in cells times the speed of shear waves, barely touches longer waves.
#define JELLY_DAMPING 0.15f

// Per second: how fast water's J is drawn to its true volume. Much less lets a pool slowly pack
// together, and much more stirs it.
#define RELAXATION 20.0
#define MAX_RELAXATION 0.02 // per substep

static void set_up_obstacles(Setup *setup) {
    for (int o = 0; o < setup->scene.obstacle_count; o++) {
        const SceneObstacle *given = &setup->scene.obstacles[o];
        Obstacle obstacle = {.shape = obstacle_shape(given, setup->scene.grid),
                             .velocity = scaled(given->velocity, speed_unit(setup)),
                             .spin = scaled(given->spin, substep_seconds(setup)),
                             .friction = (float)given->friction};
        Vec3 half = obstacle.shape.half_size;
        obstacle.is_thin = obstacle.shape.kind == MESH || fminf(half.x, fminf(half.y, half.z)) < 1;
        setup->model.obstacles[o] = obstacle;
        setup->model.animated |= is_moving(&obstacle);
    }
}

static void set_up_shapes(Setup *setup) {
    const Scene *scene = &setup->scene;
    for (int b = 0; b < first_emitter(scene); b++) {
        const Region *region = &scene->bodies[b].region;
        setup->body_shapes[b] = sampled_shape(region, scene->grid, AS_BODY);
        if (region->kind == MESH && setup->body_shapes[b].lattice.samples == NULL) {
            fail_input("%s: bodies[%d], %s, has no inside to fill. It is an open surface, which "
                       "can only be an obstacle, or else thinner than half a cell",
                       scene->name, b, region->mesh->path);
        }
    }
    for (int b = first_emitter(scene); b < scene->body_count; b++) {
        check_emitter(setup, b);
    }
}

static Material material_in_cells(const Setup *setup, const Body *body) {
    double unit = speed_unit(setup);
    double stiffness = body->stiffness / body->density * unit * unit;
    Material material = {.kind = body->material, .mass = (float)(body->density / setup->heaviest)};
    if (body->material == WATER) {
        material.lambda = (float)stiffness;
        material.viscosity = (float)(body->viscosity / body->density * unit * setup->scene.grid);
        return material;
    }
    double nu = body->poisson;
    material.mu = (float)(stiffness / (2 * (1 + nu)));
    material.lambda = (float)(stiffness * nu / ((1 + nu) * (1 - 2 * nu)));
    material.viscosity = body->material == JELLY ? JELLY_DAMPING * sqrtf(material.mu) : 0;
    material.min_stretch = (float)(1 - body->max_compression);
    material.max_stretch = (float)(1 + body->max_stretch);
    material.hardening = (float)body->hardening;
    double sine = sin(body->friction_angle * M_PI / 180);
    material.friction = (float)(sqrt(2.0 / 3) * 2 * sine / (3 - sine)); // Klar et al. 2016
    return material;
}

static float common_liquid_mass(const Model *model) {
    float mass = 0;
    for (const Material *m = model->materials; m < model->materials + model->body_count; m++) {
        if (m->kind == WATER && mass > 0 && m->mass != mass) {
            return 0;
        }
        mass = m->kind == WATER ? m->mass : mass;
    }
    return mass;
}

static void set_up_materials(Setup *setup) {
    const Scene *scene = &setup->scene;
    Model *model = &setup->model;
    for (int b = 0; b < scene->body_count; b++) {
        setup->heaviest = fmax(setup->heaviest, scene->bodies[b].density);
    }
    for (int b = 0; b < scene->body_count; b++) {
        model->materials[b] = material_in_cells(setup, &scene->bodies[b]);
        setup->look.colors[b] = scene->bodies[b].color;
    }
    model->stiffness = model->materials[0].lambda;
    model->liquid_mass = common_liquid_mass(model);
}

Setup set_up(const Scene *scene, int substeps) {
    Setup setup = {.scene = *scene,
                   .model = {.n = scene->grid,
                             .substeps = substeps,
                             .is_scene = scene->from_file,
                             .animated = scene->emitter_count > 0,
                             .wall_friction = (float)scene->wall_friction,
                             .body_count = scene->body_count,
                             .obstacle_count = scene->obstacle_count},
                   .look.camera = scene->camera};
    setup.model.gravity = scaled(scene->gravity, speed_unit(&setup) * substep_seconds(&setup));
    setup.model.max_speed = (float)(fastest_fall(scene) * speed_unit(&setup));
    set_up_obstacles(&setup);
    set_up_shapes(&setup);
    set_up_materials(&setup);
    share_out_particles(&setup);
    setup.model.particle_volume = (float)(setup.particle_volume * pow(scene->grid, 3));
    setup.model.relaxation = (float)fmin(RELAXATION * substep_seconds(&setup), MAX_RELAXATION);
    return setup;
}
