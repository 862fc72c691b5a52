// How persistent blocks share out the jobs. Block b starts with job b, and tickets hand out the
// rest. An empty job means "stop".
#pragma once

#include "bins.cuh"

// One thread does it for its block.
static __device__ __forceinline__ bool draws_tickets(void) {
    return threadIdx.x == JOB_THREADS - 1;
}

// Every job draws one ticket, so after the last of them atomicInc wraps around to zero, ready for
// the next launch.
static __device__ __forceinline__ unsigned draw_ticket(BinStats *stats, Job job, unsigned count) {
    return draws_tickets() && job.first < job.end ? atomicInc(&stats->tickets, count - 1) : 0;
}

static __device__ __forceinline__ Job job_or_stop(const Job *jobs, unsigned count,
                                                  unsigned number) {
    return number < count ? jobs[number] : Job{};
}
