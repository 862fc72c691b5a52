// Takes the next substep's P2G beside the obstacles. It sums the impulses that they give to the
// particles, and the momentum of water and sand that they then stop at the nodes. There, all the
// substeps up to the next remap are taken as one.
#include "forces.h"

#include "../solver/model/impulse.h"
#include "../solver/model/nodes.h"
#include "../solver/model/remap.h"
#include "common/cuda_check.h"
#include "common/device/device.h"
#include "sparse_grid.cuh"

enum { WEIGHED_FRAMES = 25, THREADS = 128 };

// Where a node has them among its sums. The moment is that of the mass, about the node.
enum { NODE_MOMENTUM = 0, NODE_MOMENT = 3, NODE_MASS = 6 };

// What an obstacle gives to the material in a substep. Here and at the nodes, speeds are in metres
// per second, and the heaviest particle has a mass of 1.
typedef struct {
    Fixed momentum[3], angular_momentum[3];
} Impulse;

// One moment of a run.
typedef struct {
    Model now;
    Vec3 centers[MAX_OBSTACLES];
    float speed;       // in metres per second, of one cell per substep
    float interval;    // substeps from one remap to the next
    Impulse *impulses; // of each obstacle
} Weighing;

bool weighs_frame(const Config *config, int frame) {
    return config->setup.model.obstacle_count > 0 && !config->options.bench &&
           frame > config->frames - WEIGHED_FRAMES;
}

static __device__ void add_vector(Fixed sum[3], Vec3 v, float factor) {
    add_fixed(&sum[0], v.x * factor);
    add_fixed(&sum[1], v.y * factor);
    add_fixed(&sum[2], v.z * factor);
}

static __device__ Vec3 read_vector(const Fixed sum[3]) {
    return vec3(from_fixed(sum[0]), from_fixed(sum[1]), from_fixed(sum[2]));
}

// The obstacle changes the velocity of so much mass at x.
static __device__ void add_impulse(const Weighing *w, int obstacle, Vec3 x, Vec3 change,
                                   float mass) {
    Vec3 arm = scale(subtract(x, w->centers[obstacle]), 1 / (float)w->now.n);
    add_vector(w->impulses[obstacle].momentum, change, mass * w->speed);
    add_vector(w->impulses[obstacle].angular_momentum, cross(arm, change), mass * w->speed);
}

static __device__ unsigned obstacles_near(const Weighing *w, const Particle *particle) {
    return boundaries_near(&w->now, particle->x, 1.5f, 0) & ~ALL_WALLS;
}

static __device__ bool is_stopped_at_nodes(const Weighing *w, const Particle *particle) {
    return flows(field_of(&w->now, particle->body)) && obstacles_near(w, particle) != 0;
}

static __global__ void request_nodes_near_obstacles(const Weighing *w, SparseGrid grid,
                                                    const Particle *particles) {
    int index = blockIdx.x * blockDim.x + threadIdx.x;
    if (index < w->now.count && is_stopped_at_nodes(w, &particles[index])) {
        request_nodes(grid, particles[index].x);
    }
}

// Obstacles may overlap, so each is charged with what it adds to the impulse of those before it.
// Returns the whole.
static __device__ Vec3 weigh_particle(const Weighing *w, const Particle *p) {
    const Material *material = &w->now.materials[p->body];
    Vec3 before = vec3(0, 0, 0);
    for (unsigned near = obstacles_near(w, p), so_far = 0; near != 0; near &= near - 1) {
        so_far |= 1U << lowest_bit(near);
        Vec3 grip = p->grip;
        Vec3 impulse = boundary_impulse(&w->now, so_far, field_of(&w->now, p->body), material, p->x,
                                        p->v, &grip);
        add_impulse(w, lowest_bit(near), p->x, subtract(impulse, before), material->mass);
        before = impulse;
    }
    return before;
}

static __device__ void scatter(const Weighing *w, SparseGrid grid, const Particle *particle,
                               Vec3 impulse) {
    const Material *material = &w->now.materials[particle->body];
    Mat3 A = add_scaled_matrix(particle->C, stress_term(material, particle), w->interval);
    Vec3 v = add_scaled(particle->v, impulse, w->interval);
    Neighbour neighbours[27];
    find_neighbours(grid, particle->x, neighbours);
    for (int n = 0; n < 27; n++) {
        Fixed *sums = neighbours[n].sums;
        Vec3 d = neighbours[n].d;
        float mass = neighbours[n].weight * material->mass;
        add_vector(&sums[NODE_MOMENTUM], add(v, transform(A, d)), mass * w->speed);
        add_vector(&sums[NODE_MOMENT], d, -mass);
        add_fixed(&sums[NODE_MASS], mass);
    }
}

static __global__ void weigh_particles(const Weighing *w, SparseGrid grid,
                                       const Particle *particles) {
    int index = blockIdx.x * blockDim.x + threadIdx.x;
    if (index >= w->now.count) {
        return;
    }
    Vec3 impulse = weigh_particle(w, &particles[index]);
    if (is_stopped_at_nodes(w, &particles[index])) {
        scatter(w, grid, &particles[index], impulse);
    }
}

static __device__ void weigh_node(const Weighing *w, Vec3 x, const Fixed sums[NODE_SUMS]) {
    float mass = from_fixed(sums[NODE_MASS]);
    if (mass == 0) {
        return;
    }
    Vec3 fall = scale(w->now.gravity, w->interval);
    Vec3 v = add_scaled(fall, read_vector(&sums[NODE_MOMENTUM]), 1 / (mass * w->speed));
    Vec3 offset = scale(read_vector(&sums[NODE_MOMENT]), 1 / mass);
    for (int o = 0; o < w->now.obstacle_count; o++) {
        Vec3 after = collide_with_obstacle(&w->now.obstacles[o], x, offset, v);
        add_impulse(w, o, x, subtract(after, v), mass / w->interval);
        v = after;
    }
}

// A thread for each page.
static __global__ void weigh_nodes(const Weighing *w, SparseGrid grid) {
    int side = pages_along(w->now.n);
    int page = blockIdx.x * blockDim.x + threadIdx.x;
    if (page >= side * side * side || grid.slots[page] == 0) {
        return;
    }
    for (int node = 0; node < NODES_IN_PAGE; node++) {
        int i = page / side / side * PAGE + node / (PAGE * PAGE);
        int j = page / side % side * PAGE + node / PAGE % PAGE;
        int k = page % side * PAGE + node % PAGE;
        weigh_node(w, vec3((float)i, (float)j, (float)k), sums_at(grid, i, j, k));
    }
}

static void find_impulses(const Simulation *simulation, Impulse impulses[MAX_OBSTACLES]) {
    Weighing w = {model_on_device(simulation)};
    for (int o = 0; o < w.now.obstacle_count; o++) {
        w.centers[o] = shape_as_given(simulation->setup, o, simulation->model.clock).center;
    }
    w.speed = (float)(1 / speed_unit(simulation->setup));
    w.interval = (float)remap_interval(&w.now, LIQUIDS, w.now.substeps);
    size_t bytes = MAX_OBSTACLES * sizeof(Impulse);
    CUDA_CHECK(cudaMalloc(&w.impulses, bytes));
    CUDA_CHECK(cudaMemset(w.impulses, 0, bytes));
    Weighing *on_device;
    CUDA_CHECK(cudaMalloc(&on_device, sizeof w));
    CUDA_CHECK(cudaMemcpy(on_device, &w, sizeof w, cudaMemcpyHostToDevice));

    const Particle *particles = particles_on_device(simulation);
    SparseGrid grid = create_sparse_grid(w.now.n);
    int blocks = blocks_for(w.now.count, THREADS);
    request_nodes_near_obstacles<<<blocks, THREADS>>>(on_device, grid, particles);
    allocate_pages(&grid);
    weigh_particles<<<blocks, THREADS>>>(on_device, grid, particles);
    weigh_nodes<<<blocks_for(node_count(pages_along(w.now.n)), THREADS), THREADS>>>(on_device,
                                                                                    grid);
    CUDA_CHECK(cudaGetLastError());

    CUDA_CHECK(cudaMemcpy(impulses, w.impulses, bytes, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(w.impulses));
    CUDA_CHECK(cudaFree(on_device));
    destroy_sparse_grid(grid);
}

void add_loads(Loads *loads, const Simulation *simulation) {
    Impulse impulses[MAX_OBSTACLES] = {};
    if (simulation->model.count > 0) {
        device_compute_in_full(true); // --profile is about the rung's kernels
        find_impulses(simulation, impulses);
        device_compute_in_full(false);
    }
    // An obstacle feels the opposite of what it gives.
    const Setup *setup = simulation->setup;
    double kilograms = setup->heaviest * 1000 * setup->particle_volume;
    double newtons = -kilograms / substep_seconds(setup);
    for (int o = 0; o < simulation->model.obstacle_count; o++) {
        for (int a = 0; a < 3; a++) {
            loads->forces[o][a] += newtons * from_fixed(impulses[o].momentum[a]);
            loads->torques[o][a] += newtons * from_fixed(impulses[o].angular_momentum[a]);
        }
    }
    loads->frames++;
}

static void report_mean(Facts *facts, const char *key, const double sum[3], int frames) {
    double mean[3] = {sum[0] / frames, sum[1] / frames, sum[2] / frames};
    fact_numbers(facts, key, mean, 3);
}

void report_loads(Row *row, const Loads *loads, int obstacle_count) {
    for (int o = 0; o < obstacle_count && loads->frames > 0; o++) {
        Facts *obstacle = fact_append_group(row_facts(row), "obstacles");
        report_mean(obstacle, "force", loads->forces[o], loads->frames);
        report_mean(obstacle, "torque", loads->torques[o], loads->frames);
    }
}
