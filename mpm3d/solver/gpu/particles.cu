// A field's pass: G2P, the particle's own work, and the next P2G. It is a template, so that each
// field, and the passes in place, have only the tiles and the registers that they need.
#include "../../gpu/tickets.cuh"
#include "../model/impulse.h"
#include "common/cuda_check.h"
#include "tiles.cuh"

// A particle in registers.
typedef struct {
    Vec3 x, v;
    float J;
    Mat3 C, F;
    int body;
} State;

// Particles pass through once, so __ldcs and __stcs mark them as streaming: L2 evicts them first,
// and keeps more of the grid.
template <Field FIELD>
static __device__ __forceinline__ void load_carried(Carried from, int index, State *p) {
    p->body = __ldcs(&from.bodies[index]);
    if (FIELD != LIQUIDS) {
        float4 a = __ldcs(&from.F_first[index]);
        float4 b = __ldcs(&from.F_second[index]);
        p->F = mat3(vec3(a.x, a.y, a.z), vec3(a.w, b.x, b.y),
                    vec3(b.z, b.w, __ldcs(&from.F_last[index])));
    }
}

template <Field FIELD>
static __device__ __forceinline__ void store_carried(const FieldPass *pass, int index,
                                                     const State *p) {
    Carried to = pass->to;
    if (pass->origins != NULL) {
        to.bodies[index] = (unsigned char)p->body;
    }
    if (FIELD != LIQUIDS) {
        __stcs(&to.F_first[index], make_float4(p->F.x.x, p->F.x.y, p->F.x.z, p->F.y.x));
        __stcs(&to.F_second[index], make_float4(p->F.y.y, p->F.y.z, p->F.z.x, p->F.z.y));
        __stcs(&to.F_last[index], p->F.z.z);
    }
}

static __device__ __forceinline__ State open_particle(const FieldPass *pass, int index) {
    const Particle *whole = &pass->particles[pass->sorted.ids[index]];
    return State{whole->x, whole->v, whole->J, whole->C, whole->F, whole->body};
}

template <Field FIELD>
static __device__ __forceinline__ void close_particle(const FieldPass *pass, int index,
                                                      const State *p) {
    int id = pass->sorted.ids[index];
    pass->closed.points[index] = make_float4(p->x.x, p->x.y, p->x.z, p->J);
    pass->closed.ids[index] = id;
    Particle *whole = &pass->particles[id];
    whole->x = p->x;
    whole->v = p->v;
    whole->J = p->J;
    whole->C = p->C;
    if (FIELD != LIQUIDS) {
        whole->F = p->F;
    }
}

// A job's marks hold only for the particles that are still in its tile.
static __device__ __forceinline__ unsigned boundaries_for(const Model *model, Job job, Vec3 x) {
    Stencil s = stencil_at(x);
    return fits_tile(corner_in_tile(job, &s)) ? job.marks & ~NEEDS_OFFSETS : all_boundaries(model);
}

typedef struct {
    VelocityTile *velocities;
    FillTile *fill; // only for water that moves
    CubeTile *sums;
} Tiles;

template <Field FIELD, bool MOVES>
static __device__ __forceinline__ State grid_to_particle(const Model *model, const FieldPass *pass,
                                                         Tiles tiles, Job job, int index,
                                                         float4 point) {
    State p = {};
    load_carried<FIELD>(pass->from, MOVES && pass->origins != NULL ? pass->origins[index] : index,
                        &p);
    const float4 *grid = pass->grid.velocities;
    p.x = position(point);
    p.J = point.w;
    Flow flow = gather_flow(tiles.velocities, grid, model->n, job, p.x);
    p.v = flow.v;
    p.C = flow.C;
    if (MOVES) {
        unsigned near = boundaries_for(model, job, p.x);
        if (FIELD == LIQUIDS) {
            float fill = gather_fill(tiles.fill, grid, model->n, job, p.x);
            p.J = relaxed_volume(model, near, p.x, p.J, fill, pass->elapsed);
        }
        p.x = advect_among(model, near, p.x, p.v, pass->elapsed);
    }
    if (FIELD == LIQUIDS) {
        p.J = liquid_volume(p.J, p.C);
    } else {
        p.F = solid_deformation(p.F, p.C);
    }
    return p;
}

template <Field FIELD, bool MOVES>
static __device__ __forceinline__ void particle_to_grid(const Model *model, const FieldPass *pass,
                                                        Tiles tiles, Job job, int index,
                                                        const State *p, Mat3 S, float unit) {
    const Material *material = &model->materials[p->body];
    unsigned near = boundaries_for(model, job, p->x);
    Vec3 push = vec3(0, 0, 0);
    if (near != 0) { // few particles touch anything, so a grip is not carried
        Vec3 *grip = &pass->particles[pass->sorted.ids[index]].grip;
        push = boundary_impulse(model, near, FIELD, material, p->x, p->v, p->J, grip);
    }
    Vec3 v = MOVES ? add(p->v, push) : push;
    Mat3 A = MOVES ? add_scaled_matrix(p->C, S, 1) : S;
    Contribution momentum = make_contribution(p->x, v, A, unit * material->mass, pass->per_range);
    scatter<MOVES>(tiles.sums, model->n, target_for(pass, MOMENTUM), job, &momentum);
}

// `next` is this thread's first point.
template <Field FIELD, bool MOVES>
static __device__ __forceinline__ void run_particles(const Model *model, const FieldPass *pass,
                                                     Tiles tiles, Job job, float4 next,
                                                     float unit) {
    for (int index = job.first + threadIdx.x; index < job.end; index += JOB_THREADS) {
        float4 point = next;
        if (index + JOB_THREADS < job.end) {
            next = __ldcs(&pass->sorted.points[index + JOB_THREADS]);
        }
        State p = MOVES && pass->kind == OPEN_FRAME
                      ? open_particle(pass, index)
                      : grid_to_particle<FIELD, MOVES>(model, pass, tiles, job, index, point);
        const Material *material = &model->materials[p.body];
        Mat3 S = FIELD == LIQUIDS ? liquid_term(material, p.C, p.J)
                                  : solid_term(material, p.C, &p.F, &p.J);
        if (MOVES && pass->kind == CLOSE_FRAME) {
            close_particle<FIELD>(pass, index, &p);
        } else {
            __stcs(&pass->sorted.points[index], make_float4(p.x.x, p.x.y, p.x.z, p.J));
            store_carried<FIELD>(pass, index, &p);
            particle_to_grid<FIELD, MOVES>(model, pass, tiles, job, index, &p, S, unit);
        }
    }
}

typedef struct {
    FetchedFlow flow;
    float4 point;
    unsigned ticket;
} Prefetched;

static __device__ __forceinline__ Prefetched prefetch(int n, const FieldPass *pass, Job job,
                                                      unsigned jobs) {
    Prefetched ahead = {fetch_flow(pass->grid.velocities, n, job)};
    int index = job.first + threadIdx.x;
    if (index < job.end) {
        ahead.point = __ldcs(&pass->sorted.points[index]);
    }
    ahead.ticket = draw_ticket(pass->grid.stats, job, jobs);
    return ahead;
}

template <Field FIELD, bool MOVES>
static __global__ void __launch_bounds__(JOB_THREADS, FIELD == SOLIDS              ? 6
                                                      : FIELD == LIQUIDS && !MOVES ? 7
                                                                                   : 5)
    particle_pass(Model model, FieldPass pass) {
    __shared__ VelocityTile velocities;
    __shared__ FillTile fill;
    __shared__ CubeTile sums;
    __shared__ Job next_job;
    Tiles tiles = {&velocities, FIELD == LIQUIDS && MOVES ? &fill : NULL, &sums};
    float unit = unit_mass(pass.grid.stats->fullest_row);
    unsigned jobs = pass.grid.stats->jobs;

    Job job = job_or_stop(pass.jobs, jobs, blockIdx.x);
    Prefetched ahead = prefetch(model.n, &pass, job, jobs);
    clear_sums(&sums);
    while (job.first < job.end) {
        store_flow(tiles.velocities, tiles.fill, &ahead.flow);
        __syncthreads();
        if (draws_tickets()) {
            next_job = job_or_stop(pass.jobs, jobs, gridDim.x + ahead.ticket);
        }
        run_particles<FIELD, MOVES>(&model, &pass, tiles, job, ahead.point, unit);
        __syncthreads();
        Job done = job;
        job = next_job;
        ahead = prefetch(model.n, &pass, job, jobs);
        if (!MOVES || pass.kind != CLOSE_FRAME) {
            flush_sums(&sums, model.n, target_for(&pass, MOMENTUM).grid, done, AND_CLEAR);
        }
    }
}

template <Field FIELD, bool MOVES>
static void launch(const Model *model, const Bins *bins, FieldPass pass, cudaStream_t stream) {
    int blocks = resident_blocks(bins, (const void *)particle_pass<FIELD, MOVES>);
    particle_pass<FIELD, MOVES><<<blocks, JOB_THREADS, 0, stream>>>(*model, pass);
    CUDA_CHECK(cudaGetLastError());
}

void queue_particle_pass(const Model *model, const Bins *bins, FieldPass pass,
                         cudaStream_t stream) {
    bool moves = pass.kind != IN_PLACE;
    if (pass.field == LIQUIDS && moves) {
        launch<LIQUIDS, true>(model, bins, pass, stream);
    } else if (pass.field == LIQUIDS) {
        launch<LIQUIDS, false>(model, bins, pass, stream);
    } else if (pass.field == GRAINS && moves) {
        launch<GRAINS, true>(model, bins, pass, stream);
    } else if (pass.field == GRAINS) {
        launch<GRAINS, false>(model, bins, pass, stream);
    } else {
        launch<SOLIDS, true>(model, bins, pass, stream);
    }
}
