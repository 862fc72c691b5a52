// Scenes on the GPU. A substep is the grid update, and then a kernel for each field that fuses
// G2P with the next P2G, as 8_persistent.cu does.
//
// Each field's particles are sorted by themselves, so no warp holds two kinds of work. A job's
// marks say which boundaries are near it, and a job with none pays for none.
#pragma once

#include "../../gpu/grid.cuh"
#include "../model/nodes.h"
#include "../model/remap.h"

#define NEEDS_OFFSETS (1U << 31) // a mark beside the boundaries' bits
#define OFFSET_RANGE 2.0f        // of the fixed-point sums of offsets, in cells

// What a particle carries from one pass to the next, beside its position and J. It is a structure
// of arrays, so that a warp's loads are coalesced, and a field has only those that it needs.
typedef struct {
    unsigned char *bodies;
    float4 *F_first, *F_second; // four entries each
    float *F_last;
} Carried;

// Whatever the scene does not need is NULL.
typedef struct {
    Sums *sums[LAYERS];
    float4 *velocities; // and the fill
    BinStats *stats;    // which set the unit of the sums
} FieldGrid;

typedef struct {
    FieldGrid fields[FIELDS];
    int *touched; // for each page, the layer_bit() of all sums that may not be zeros
    float range;  // of fixed-point velocities
    int *diverged;
} SceneGrid;

static __host__ __device__ __forceinline__ int layer_bit(int field, int layer) {
    return 1 << (field * LAYERS + layer);
}

// One field's particles and grids, for one pass.
typedef struct {
    PassKind kind;
    int elapsed; // as in a Pass
    Field field;
    Particle *particles; // whole and in the original order; up to date only between frames
    const Job *jobs;
    ParticleArrays sorted;
    ParticleArrays closed; // where CLOSE_FRAME leaves `sorted` for the next frame
    // A sort does not move what is carried. It notes the origins, and the next pass, which reads
    // and writes all of it anyway, reads from the old place.
    Carried from, to;
    const int *origins; // or NULL
    FieldGrid grid;
    int *touched;
    float range, per_range;
    int *diverged;
} FieldPass;

void queue_particle_pass(const Model *model, const Bins *bins, FieldPass pass, cudaStream_t stream);
void queue_offsets(const Model *model, const Bins *bins, FieldPass pass, cudaStream_t stream);
// `kept` has the layer_bit()s of the fields whose momentum stays on the grid.
void queue_node_update(const Model *model, SceneGrid grid, int kept, cudaStream_t stream);

// Sets each job's marks. `wet` has a flag for each page: the water's jobs set those, and must come
// first. It is NULL unless the scene has both water and something else.
void queue_marking(const Model *model, const Bins *bins, Field field, int *wet,
                   cudaStream_t stream);
