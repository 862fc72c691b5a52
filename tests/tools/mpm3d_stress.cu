// Drives mpm3d's GPU rungs where its command line cannot: from a start of its own, with a false
// bound on the speed, with frames of changing length and gravity, or with the particles in another
// order. The rung `scene` is the scenes' solver, with water, sand and jelly mixed.
// Usage: mpm3d_stress CASE RUNG [GRID]. Prints one JSON object, which the calling test judges.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/cuda_check.h"
#include "common/random.h"
#include "mpm3d/solver/solver.h"

extern "C" const Solver rotated_solver;

enum { GRID = 30, CAPACITY = 12800 };

typedef struct {
    Particle p[CAPACITY];
} Particles;

typedef struct {
    int substeps;
    Vec3 gravity;
} Frame;

static Particles start, first, second, third;
static bool is_scene;

void end_phase(PhaseTimer *, const char *) {}

static Model water(int count, float max_speed) {
    Model model = {};
    model.n = GRID;
    model.count = count;
    model.substeps = 4;
    model.max_speed = max_speed;
    model.stiffness = 0.05f;
    if (is_scene) {
        model.is_scene = true;
        model.particle_volume = 0.25f;
        model.relaxation = 0.004f;
        model.body_count = 3;
        model.materials[0] = Material{WATER, 1, 0.05f};
        model.materials[1] = Material{SAND, 1, 0.02f, 0.01f, 0, 0, 0, 0, 0.3f};
        model.materials[2] = Material{JELLY, 0.5f, 0.02f, 0.01f};
    }
    return model;
}

static const Solver *reference(void) {
    return is_scene ? &scene_reference_solver : &reference_solver;
}

// A ball in the middle of the box, with the velocity v + C (x - middle).
static void fill_ball(int count, float radius, Vec3 v, Mat3 C) {
    Random random = {1};
    for (int i = 0; i < count;) {
        Vec3 d;
        d.x = (float)random_between(&random, -radius, radius);
        d.y = (float)random_between(&random, -radius, radius);
        d.z = (float)random_between(&random, -radius, radius);
        if (length(d) < radius) {
            Vec3 x = add_scaled(d, vec3(GRID, GRID, GRID), 0.5f);
            int body = is_scene ? (d.x > -1) + (d.x > 1) : 0;
            start.p[i++] = Particle{x, add(v, transform(C, d)), 1, C, body, diagonal(1), {}};
        }
    }
}

// Particles [from, to) fill a cube, and all move alike.
static void fill_cube(int from, int to, Vec3 corner, float side, Vec3 v) {
    Random random = {1};
    for (int i = from; i < to; i++) {
        float d[3];
        random_fill(&random, d, 3, 0, side);
        start.p[i] = Particle{add(corner, vec3(d[0], d[1], d[2])), v, 1, {}, 0, diagonal(1), {}};
    }
}

// Reads after every frame, as the window does. Returns whether the rung says that it diverged.
static bool run(const Solver *solver, Model model, const Particles *from, const Frame *frames,
                int frame_count, Particles *to) {
    Particle *on_device;
    CUDA_CHECK(cudaMalloc(&on_device, sizeof(Particles)));
    Particle *out = solver->on_host ? to->p : on_device;
    void *state = solver->create(&model, from->p);
    solver->read(state, &model, out);
    for (int f = 0; f < frame_count; f++) {
        model.gravity = frames[f].gravity;
        solver->advance(state, &model, frames[f].substeps, NULL);
        solver->read(state, &model, out);
    }
    if (!solver->on_host) {
        CUDA_CHECK(cudaMemcpy(to->p, out, model.count * sizeof *out, cudaMemcpyDeviceToHost));
    }
    bool diverged = solver->diverged(state);
    solver->destroy(state);
    CUDA_CHECK(cudaFree(on_device));
    return diverged;
}

static double rms_distance(const Particles *a, const Particles *b, int count) {
    double sum = 0;
    for (int i = 0; i < count; i++) {
        Vec3 apart = subtract(a->p[i].x, b->p[i].x);
        sum += dot(apart, apart);
    }
    return sqrt(sum / count);
}

static const char *truth(bool value) {
    return value ? "true" : "false";
}

// Of every bit of the positions, the velocities, J and C.
static unsigned hash_of(const Particles *particles, int count) {
    unsigned hash = 2166136261U; // FNV-1a
    for (int i = 0; i < count; i++) {
        for (size_t byte = 0; byte < offsetof(Particle, body); byte++) {
            hash = (hash ^ ((const unsigned char *)&particles->p[i])[byte]) * 16777619U;
        }
    }
    return hash;
}

static void print_same(const Particles *a, const Particles *b, int count) {
    printf("{\"same\": %s, \"moved\": %g}\n", truth(hash_of(a, count) == hash_of(b, count)),
           rms_distance(a, &start, count));
}

static void against_reference(const Solver *solver, Model model, int substeps) {
    Frame frame = {substeps, vec3(0, 0, 0)};
    run(reference(), model, &start, &frame, 1, &first);
    bool diverged = run(solver, model, &start, &frame, 1, &second);
    printf("{\"diverged\": %s, \"error\": %g, \"moved\": %g, \"hash\": %u}\n", truth(diverged),
           rms_distance(&first, &second, model.count), rms_distance(&first, &start, model.count),
           hash_of(&second, model.count));
}

// Water thrown into two corners. In the far one, an odd grid's last tiles overlap the ones before.
static void corners(const Solver *solver, int n) {
    Model model = water(600, 0.12f);
    model.n = n;
    float far = (float)n - 6.5f;
    fill_cube(0, 400, vec3(far, far, far), 4.5f, vec3(0.05f, 0.04f, 0.06f));
    fill_cube(400, 600, vec3(2, 2, 2), 3.5f, vec3(-0.04f, -0.05f, -0.03f));
    against_reference(solver, model, 20);
}

// Two hundred particles to a cell: bins become several jobs, and the unit of mass must shrink.
static void dense(const Solver *solver) {
    fill_cube(0, CAPACITY, vec3(6.4f, 2.1f, 6.4f), 4, vec3(0, -0.04f, 0));
    against_reference(solver, water(CAPACITY, 0.07f), 10);
}

// Prints how far the centre of mass ends from where the momentum at the start would take it.
static void collision(const Solver *solver) {
    Model model = water(400, 0.08f);
    fill_cube(0, 200, vec3(11, 13, 13), 4, vec3(0.06f, 0.02f, 0));
    fill_cube(200, 400, vec3(15, 13, 13), 4, vec3(-0.02f, 0, -0.02f));
    Frame frame = {25, vec3(0, 0, 0)};
    run(solver, model, &start, &frame, 1, &first);
    Vec3 drift = vec3(0, 0, 0);
    for (int i = 0; i < model.count; i++) {
        Vec3 moved = subtract(first.p[i].x, start.p[i].x);
        drift = add_scaled(drift, add_scaled(moved, start.p[i].v, -25), 1.0f / (float)model.count);
    }
    printf("{\"drift\": %g, \"moved\": %g}\n", length(drift),
           rms_distance(&first, &start, model.count));
}

// A ball that flies into a corner and splashes back across its own trail.
static void throw_ball(const Solver *solver, float max_speed) {
    fill_ball(500, 3, vec3(0.3f, -0.25f, 0.28f), diagonal(0));
    against_reference(solver, water(500, max_speed), 70);
}

// More than a cell in a substep. The plain C solvers of the same model must notice too.
static void run_away(const Solver *solver) {
    fill_ball(100, 2, vec3(1.2f, 0, 0), diagonal(0));
    Frame frame = {3, vec3(0, 0, 0)};
    const Solver *solvers[] = {reference(), is_scene ? &scene_cpu_solver : &cpu_solver, solver};
    int noticed = 0;
    for (const Solver *each : solvers) {
        noticed += run(each, water(100, 0.1f), &start, &frame, 1, &first);
    }
    printf("{\"noticed\": %d}\n", noticed);
}

// Dust with no pressure, which falls in on itself until it is hundreds of times as dense.
static void implode(const Solver *solver, float max_speed) {
    Model model = water(8000, max_speed);
    model.stiffness = 0;
    fill_ball(model.count, 8, vec3(0, 0, 0), diagonal(-0.1f));
    against_reference(solver, model, 10);
}

static void reverse(const Particles *from, int count, Particles *to) {
    for (int i = 0; i < count; i++) {
        to->p[i] = from->p[count - 1 - i];
    }
}

static Model spinning_ball(void) {
    fill_ball(800, 3.5f, vec3(0.05f, 0, 0), mat3(vec3(0, 0.02f, 0), vec3(-0.02f, 0, 0), {}));
    return water(800, 0.15f);
}

static void reversed_order(const Solver *solver) {
    Model model = spinning_ball();
    Frame frame = {20, vec3(0, -0.001f, 0)};
    run(solver, model, &start, &frame, 1, &first);
    reverse(&start, model.count, &second);
    run(solver, model, &second, &frame, 1, &third);
    reverse(&third, model.count, &second);
    print_same(&first, &second, model.count);
}

// Enough frames of each kind for every recording to be replayed, and then to go out of date.
static void changing_frames(const Solver *solver) {
    enum { FRAMES = 24 };
    Frame frames[FRAMES];
    for (int f = 0; f < FRAMES; f++) {
        frames[f] = Frame{f < 16 ? 4 : 1 + f % 2, vec3(0, 0, f < 9 ? 0 : 0.001f)};
    }
    Model model = spinning_ball();
    run(is_scene ? &scene_cpu_solver : &rotated_solver, model, &start, frames, FRAMES, &first);
    run(solver, model, &start, frames, FRAMES, &second);
    printf("{\"error\": %g, \"moved\": %g}\n", rms_distance(&first, &second, model.count),
           rms_distance(&first, &start, model.count));
}

// Through the rung for no substep, for one and for ten, each time by way of `read` and `create`.
static void hand_over(const Solver *solver) {
    Model model = spinning_ball();
    Vec3 gravity = vec3(0, -0.001f, 0);
    model.gravity = gravity;
    Frame frames[] = {{1, gravity}, {10, gravity}};
    run(solver, model, &start, NULL, 0, &first);
    run(solver, model, &first, &frames[0], 1, &second);
    run(solver, model, &second, &frames[1], 1, &third);
    run(reference(), model, &start, frames, 2, &first);
    printf("{\"error\": %g, \"moved\": %g}\n", rms_distance(&first, &third, model.count),
           rms_distance(&first, &start, model.count));
}

// The largest share of 64 bytes per particle and 52 per node, in whole pages, that any size needs.
static void memory(const Solver *solver) {
    const int counts[] = {1, 1000, 149999, 150000, 1 << 28};
    double most = 0;
    for (int n = 16; n <= 1024; n++) {
        for (int count : counts) {
            Model model = water(count, 0.1f);
            model.n = n;
            double nodes = pow(4 * ceil(n / 4.0), 3);
            most = fmax(most, solver->bytes_needed(&model) / (64.0 * count + 52.0 * nodes));
        }
    }
    printf("{\"share\": %g}\n", most);
}

int main(int argc, char **argv) {
    is_scene = argc > 2 && strcmp(argv[2], "scene") == 0;
    const Solver *solver = is_scene ? &scene_gpu_solver : NULL;
    for (int i = 0; i < gpu_solver_count && argc > 2; i++) {
        solver = strcmp(argv[2], gpu_solvers[i]->name) == 0 ? gpu_solvers[i] : solver;
    }
    const char *name = solver != NULL ? argv[1] : "";
    if (strcmp(name, "corners") == 0 && argc == 4) {
        corners(solver, (int)strtol(argv[3], NULL, 10));
    } else if (strcmp(name, "dense") == 0) {
        dense(solver);
    } else if (strcmp(name, "collision") == 0) {
        collision(solver);
    } else if (strcmp(name, "run_away") == 0) {
        run_away(solver);
    } else if (strcmp(name, "outrun") == 0) {
        throw_ball(solver, 0.08f); // in range, but two cells and more between sorts
    } else if (strcmp(name, "too_fast") == 0) {
        throw_ball(solver, 0.03f); // twice the range
    } else if (strcmp(name, "implode") == 0) {
        implode(solver, 0.9f); // a sort, and so a new unit of mass, at every substep
    } else if (strcmp(name, "overflow") == 0) {
        implode(solver, 0.05f); // one sort, at the start
    } else if (strcmp(name, "reversed") == 0) {
        reversed_order(solver);
    } else if (strcmp(name, "changing_frames") == 0) {
        changing_frames(solver);
    } else if (strcmp(name, "hand_over") == 0) {
        hand_over(solver);
    } else if (strcmp(name, "memory") == 0) {
        memory(solver);
    } else {
        fprintf(stderr, "usage: mpm3d_stress CASE RUNG [GRID]\n");
        return 2;
    }
    return 0;
}
