// Water against theory and against a laboratory.
#include "experiment.h"
#include "front_plot.h"

#include "mpm3d/solver/model/boundaries.h"

static void a_resting_column_has_hydrostatic_pressure(void **state) {
    (void)state;
    enum { GRID = 32, DEPTH = 24, PERIODS = 10, SAMPLES = 100 };
    Scene scene = scene_with(GRID, WATER, (Region){BOX, {2, 2, 2}, {7, 2 + DEPTH, 7}});
    fence_off(&scene, 7, 7);
    Experiment column = prepare(&scene);
    arrange_on_lattice(&column);
    double E = scene.bodies[0].stiffness;
    double per_cell = 9.8 / GRID; // of depth
    for (int p = 0; p < column.count; p++) {
        double depth = 2 + DEPTH - column.particles[p].x.y;
        column.particles[p].J = (float)(E / (E + per_cell * depth));
    }

    // What ringing is left averages out. The halves show that pressure grows with depth.
    double period = 4.0 * DEPTH / GRID / sqrt(E);
    double pressure[2] = {0, 0};
    for (int sample = 0; sample < SAMPLES; sample++) {
        run_seconds(&column, PERIODS * period / SAMPLES);
        for (int p = 0; p < column.count; p++) {
            const Particle *particle = &column.particles[p];
            bool is_upper = particle->x.y > 2 + DEPTH / 2.0;
            pressure[is_upper] +=
                E * (1 - particle->J) / particle->J / (SAMPLES * column.count / 2.0);
        }
    }
    double lower = 0.75 * DEPTH * per_cell, upper = 0.25 * DEPTH * per_cell;
    print_message("pressure over theory: %.4f, %.4f\n", pressure[0] / lower, pressure[1] / upper);
    assert_near(pressure[0] / lower, 1, 0.03);
    assert_near(pressure[1] / upper, 1, 0.03);
    finish(&column);
}

typedef struct {
    double linear[3], angular[3];
} Momentum;

// A particle's C stands for a spin of its own, with a moment of inertia of 1/4.
static Momentum momentum_of(const Experiment *experiment) {
    Momentum total = {{0}, {0}};
    float middle = (float)experiment->setup.model.n / 2;
    for (int i = 0; i < experiment->count; i++) {
        const Particle *p = &experiment->particles[i];
        double mass = experiment->setup.model.materials[p->body].mass;
        Vec3 curl = vec3(p->C.y.z - p->C.z.y, p->C.z.x - p->C.x.z, p->C.x.y - p->C.y.x);
        Vec3 turning =
            add_scaled(cross(subtract(p->x, vec3(middle, middle, middle)), p->v), curl, 0.25f);
        double linear[3] = {p->v.x, p->v.y, p->v.z}, angular[3] = {turning.x, turning.y, turning.z};
        for (int a = 0; a < 3; a++) {
            total.linear[a] += mass * linear[a];
            total.angular[a] += mass * angular[a];
        }
    }
    return total;
}

static double relative_change(const double before[3], const double after[3]) {
    double change = hypot(hypot(after[0] - before[0], after[1] - before[1]), after[2] - before[2]);
    return change / hypot(hypot(before[0], before[1]), before[2]);
}

static void a_glancing_collision_keeps_both_momenta(void **state) {
    (void)state;
    for (MaterialKind material = WATER; material <= SAND; material++) {
        Scene scene = scene_with(40, WATER, (Region){SPHERE, {11, 14, 16}, {19, 22, 24}});
        scene.gravity[1] = 0;
        scene.bodies[0].velocity[0] = 0.8;
        scene.bodies[0].viscosity = material == WATER ? 0.01 : 0;
        scene.bodies[1] = default_body(material);
        scene.bodies[1].region = in_metres((Region){BOX, {21, 18, 17}, {27, 24, 23}}, 40);
        scene.bodies[1].density = 2;
        scene.bodies[1].spin[0] = 5;
        scene.body_count = 2;
        Experiment collision = prepare(&scene);
        Momentum before = momentum_of(&collision);
        run_seconds(&collision, 0.2);
        Momentum after = momentum_of(&collision);
        print_message("%s: momentum changed by %.1e, angular momentum by %.1e\n",
                      material_names[material], relative_change(before.linear, after.linear),
                      relative_change(before.angular, after.angular));
        assert_near(relative_change(before.linear, after.linear), 0, 0.001);
        assert_near(relative_change(before.angular, after.angular), 0, 0.001);
        double passed_on = 0;
        for (int p = collision.setup.body_counts[0]; p < collision.count; p++) {
            passed_on += collision.particles[p].v.x;
        }
        assert_true(passed_on > 0.1 * before.linear[0]); // they did meet
        finish(&collision);
    }
}

// A column twice as high as wide (Martin and Moyce 1952, as tabulated in PySPH).
static void the_dam_break_front_follows_the_laboratory(void **state) {
    (void)state;
    enum { GRID = 96, WIDTH = 14, MEASURED = 6, STEPS_BETWEEN = 6 };
    static const Front measured[MEASURED] = {{0.832, 1.217}, {1.219, 1.474}, {1.997, 2.292},
                                             {2.547, 2.995}, {3.345, 4.134}, {4.034, 4.944}};
    Scene scene = scene_with(GRID, WATER, (Region){BOX, {2, 2, 2}, {2 + WIDTH, 2 + 2 * WIDTH, 6}});
    scene.obstacles[0].region = in_metres((Region){BOX, {0, 0, 6}, {GRID, GRID, GRID}}, GRID);
    scene.obstacle_count = 1; // makes a narrow channel
    Experiment dam = prepare(&scene);

    double seconds_per_unit = sqrt((double)WIDTH / GRID / (2 * 9.8));
    Front simulated[1 + MEASURED * STEPS_BETWEEN] = {{0, 1}};
    int count = 1;
    for (int m = 0; m < MEASURED; m++) {
        double step = (measured[m].time - simulated[count - 1].time) / STEPS_BETWEEN;
        for (int i = 0; i < STEPS_BETWEEN; i++, count++) {
            int substeps = (int)lround(step * seconds_per_unit / substep_seconds(&dam.setup));
            run_substeps(&dam, substeps);
            simulated[count].time = simulated[count - 1].time +
                                    substeps * substep_seconds(&dam.setup) / seconds_per_unit;
            simulated[count].front = (extent_of(&dam).max[0] - WALL) / WIDTH;
        }
        double ratio = simulated[count - 1].front / measured[m].front;
        print_message("front over measured at T = %.3f: %.3f\n", measured[m].time, ratio);
        assert_near(ratio, 1, 0.2);
    }
    write_front_plot("dam_break_front.svg", simulated, count, measured, MEASURED);
    finish(&dam);
}

// A Taylor-Green vortex dies away as exp(-2 viscosity k^2 t). Returns the viscosity that its decay
// implies, the method's own included. It fills a slab six cells thick.
static double apparent_viscosity(int grid, double viscosity) {
    const double metres_a_second = 0.5, seconds = 0.1;
    Scene scene = scene_with(grid, WATER, (Region){BOX, {0, 0, 0}, {grid, grid, WALL + 6}});
    fence_off(&scene, grid - WALL, WALL + 6);
    scene.gravity[1] = 0;
    scene.bodies[0].viscosity = viscosity;
    Experiment tank = prepare(&scene);
    float k = (float)M_PI / (float)(grid - 2 * WALL);
    float speed = (float)(metres_a_second * speed_unit(&tank.setup));
    for (Particle *p = tank.particles; p < tank.particles + tank.count; p++) {
        float x = k * (p->x.x - WALL), y = k * (p->x.y - WALL);
        float stretch = speed * k * cosf(x) * cosf(y), turn = speed * k * sinf(x) * sinf(y);
        p->v = scale(vec3(sinf(x) * cosf(y), -cosf(x) * sinf(y), 0), speed);
        p->C = mat3(vec3(stretch, turn, 0), vec3(-turn, -stretch, 0), vec3(0, 0, 0));
    }
    double before = rms_speed(&tank);
    run_seconds(&tank, seconds);
    double found = log(before / rms_speed(&tank)) / seconds / (2 * pow(k * (double)grid, 2));
    print_message("on grid %d, viscosity %g acts as %.5f\n", grid, viscosity, found);
    finish(&tank);
    return found;
}

static void a_vortex_decays_at_the_viscosity_given(void **state) {
    (void)state;
    assert_near(apparent_viscosity(24, 0.1), 0.1, 0.005);
}

static void water_has_little_viscosity_of_its_own(void **state) {
    (void)state;
    assert_near(apparent_viscosity(64, 0), 0, 0.0008);
}

static void nothing_gets_deep_into_an_obstacle(void **state) {
    (void)state;
    Scene scene = scene_with(32, WATER, (Region){BOX, {8, 18, 8}, {24, 26, 24}});
    scene.bodies[0].velocity[1] = -6;
    scene.obstacles[0] =
        (SceneObstacle){in_metres((Region){SPHERE, {6, -2, 8}, {20, 12, 22}}, 32), 0.3};
    scene.obstacles[1] = (SceneObstacle){in_metres((Region){BOX, {17, 0, 10}, {25, 9, 20}}, 32), 0};
    scene.obstacle_count = 2;
    Experiment downpour = prepare(&scene);
    float deepest = -INFINITY;
    for (int frame = 0; frame < 150; frame++) {
        run_seconds(&downpour, FRAME_SECONDS);
        for (int o = 0; o < scene.obstacle_count; o++) {
            const Shape *shape = &downpour.setup.model.obstacles[o].shape;
            for (int p = 0; p < downpour.count; p++) {
                deepest = fmaxf(deepest, -nearest_surface(shape, downpour.particles[p].x).distance);
            }
        }
    }
    print_message("deepest: %.3f cells\n", deepest);
    assert_near(deepest, 0, 1); // it came near, too
    finish(&downpour);
}

// Over volume / area, in a tank of so many square cells.
static double level_in(const Experiment *tank, double area) {
    double volume = (double)tank->count * tank->setup.model.particle_volume;
    double level = 2 * (mean_along(tank, vec3(0, 1, 0)) - WALL) / (volume / area);
    print_message("the level is %.3f of the true one\n", level);
    return level;
}

static double level_after_sloshing(double width) {
    Scene scene = scene_with(32, WATER, (Region){BOX, {2, 2, 2}, {11, 19, WALL + width}});
    scene.obstacles[0].region = in_metres((Region){BOX, {0, 0, WALL + width}, {32, 32, 32}}, 32);
    scene.obstacle_count = 1;
    Experiment tank = prepare(&scene);
    run_seconds(&tank, 20);
    double level = level_in(&tank, 28 * width);
    finish(&tank);
    return level;
}

// A narrow channel is the hardest case, since most of the water is beside a wall.
static void sloshing_water_keeps_its_volume(void **state) {
    (void)state;
    assert_near(level_after_sloshing(10), 1, 0.05);
    assert_near(level_after_sloshing(4), 1, 0.05);
}

static void poured_water_keeps_its_volume(void **state) {
    (void)state;
    Scene scene = scene_with(32, WATER, (Region){SPHERE, {5, 18, 5}, {9, 22, 9}});
    scene.emitter_count = 1;
    scene.bodies[0].velocity[1] = -2;
    scene.bodies[0].stop = 0.8;
    fence_off(&scene, 12, 12);
    Experiment tank = prepare(&scene);
    for (int frame = 1; frame <= 500; frame++) {
        Model *model = &tank.setup.model;
        int count = (int)lround(volume_poured(&scene.bodies[0], frame * FRAME_SECONDS) /
                                tank.setup.particle_volume);
        model->waiting -= count - model->count;
        tank.count = model->count = count;
        run_substeps(&tank, model->substeps);
    }
    assert_near(level_in(&tank, 10 * 10), 1, 0.05);
    finish(&tank);
}

// The tank's sides lie between the nodes, where they stir the water most.
static double stirring_in_pool(double side, double depth) {
    Scene scene = scene_with(64, WATER, (Region){BOX, {2, 2, 2}, {side, WALL + depth, side}});
    fence_off(&scene, side, side);
    Experiment pool = prepare(&scene);
    run_seconds(&pool, 3);
    double fastest = 0;
    for (int frame = 0; frame < 10; frame++) { // it may be ringing
        run_seconds(&pool, FRAME_SECONDS);
        fastest = fmax(fastest, rms_speed(&pool));
    }
    print_message("%g cells deep, it stirs at %.4f m/s\n", depth, fastest);
    finish(&pool);
    return fastest;
}

static void a_pool_left_alone_stays_still(void **state) {
    (void)state;
    assert_near(stirring_in_pool(9.6, 10), 0, 0.03);
    assert_near(stirring_in_pool(16.5, 12), 0, 0.03);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_resting_column_has_hydrostatic_pressure),
        cmocka_unit_test(a_glancing_collision_keeps_both_momenta),
        cmocka_unit_test(the_dam_break_front_follows_the_laboratory),
        cmocka_unit_test(a_vortex_decays_at_the_viscosity_given),
        cmocka_unit_test(water_has_little_viscosity_of_its_own),
        cmocka_unit_test(nothing_gets_deep_into_an_obstacle),
        cmocka_unit_test(sloshing_water_keeps_its_volume),
        cmocka_unit_test(poured_water_keeps_its_volume),
        cmocka_unit_test(a_pool_left_alone_stays_still),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
