// The arrays of a .vtu file. One particle's stress is mostly noise. What acts is its mean at the
// nodes, so we take it to the grid and back.
#include <string.h>

#include "../solver/model/materials.h"
#include "common/cuda_check.h"
#include "paraview.h"
#include "sparse_grid.cuh"

enum { THREADS = 128 };

// A node sums stress times volume, and then volume. The stress is over the heaviest body's density,
// which keeps it in the range of fixed point.
enum { VOLUME = ENTRIES };

typedef struct {
    Material materials[MAX_BODIES];
    int count;
    float speed;   // in metres per second, of one cell per substep
    float density; // the heaviest, in kilograms per cubic metre
    SparseGrid grid;
} Snapshot;

static __global__ void request_all_nodes(SparseGrid grid, const Particle *particles, int count) {
    int index = blockIdx.x * blockDim.x + threadIdx.x;
    if (index < count) {
        request_nodes(grid, particles[index].x);
    }
}

static __global__ void stress_to_grid(Snapshot s, const Particle *particles) {
    int index = blockIdx.x * blockDim.x + threadIdx.x;
    if (index >= s.count) {
        return;
    }
    Particle particle = particles[index];
    const Material *material = &s.materials[particle.body];
    // The stress term is -4 J times the stress, for each unit of mass.
    float unit = material->mass * s.speed * s.speed / INVERSE_MOMENT;
    Mat3 m = scale_matrix(stress_term(material, &particle), -unit);
    float own[NODE_SUMS] = {m.x.x, m.y.y, m.z.z, m.x.y, m.y.z, m.x.z, volume_ratio(&particle)};
    Neighbour neighbours[27];
    find_neighbours(s.grid, particle.x, neighbours);
    for (int n = 0; n < 27; n++) {
        for (int e = 0; e < NODE_SUMS; e++) {
            add_fixed(&neighbours[n].sums[e], neighbours[n].weight * own[e]);
        }
    }
}

static __device__ Stress stress_at(const Snapshot *s, Vec3 x) {
    float total[NODE_SUMS] = {};
    Neighbour neighbours[27];
    find_neighbours(s->grid, x, neighbours);
    for (int n = 0; n < 27; n++) {
        for (int e = 0; e < NODE_SUMS; e++) {
            total[e] += neighbours[n].weight * from_fixed(neighbours[n].sums[e]);
        }
    }
    Stress stress;
    for (int e = 0; e < ENTRIES; e++) {
        stress.entries[e] = s->density * total[e] / total[VOLUME];
    }
    return stress;
}

static __global__ void pack_columns(Snapshot s, const Particle *particles, ParticleColumns to) {
    int index = blockIdx.x * blockDim.x + threadIdx.x;
    if (index >= s.count) {
        return;
    }
    const Particle *particle = &particles[index];
    Stress stress = stress_at(&s, particle->x);
    to.positions[index] = scale(particle->x, 1.0f / (float)s.grid.n);
    to.velocities[index] = scale(particle->v, s.speed);
    to.volumes[index] = volume_ratio(particle);
    to.pressures[index] = -(stress.entries[XX] + stress.entries[YY] + stress.entries[ZZ]) / 3;
    to.stresses[index] = stress;
    to.materials[index] = s.materials[particle->body].kind;
    to.bodies[index] = particle->body;
}

void fill_columns(const Setup *setup, const Particle *particles, int count, ParticleColumns to) {
    Snapshot s = {};
    memcpy(s.materials, setup->model.materials, sizeof s.materials);
    s.count = count;
    s.speed = (float)(1 / speed_unit(setup));
    s.density = (float)(1000 * setup->heaviest);
    s.grid = create_sparse_grid(setup->model.n);
    int blocks = blocks_for(count, THREADS);
    request_all_nodes<<<blocks, THREADS>>>(s.grid, particles, count);
    allocate_pages(&s.grid);
    stress_to_grid<<<blocks, THREADS>>>(s, particles);
    pack_columns<<<blocks, THREADS>>>(s, particles, to);
    CUDA_CHECK(cudaGetLastError());
    destroy_sparse_grid(s.grid);
}
