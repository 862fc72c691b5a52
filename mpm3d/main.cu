// mpm3d: water, jelly, snow and sand in a box, by the Material Point Method.
//
// The lesson is the numbered files beside this one, which rungs.c lists. They share mpm.h and the
// arithmetic in model/. The other folders read scenes, draw, and run the rungs.
#include "app/modes.h"
#include "app/ply.h"
#include "common/common.h"

// Rungs run one after another, so only the largest counts.
static void require_memory(const Job *job) {
    const Model *model = &job->setup.model;
    double host_rung = 0, device_rung = 0;
    for (int i = 0; i < job->chosen.count; i++) {
        const Solver *solver = job->chosen.rungs[i]->solver;
        double *largest = solver->on_host ? &host_rung : &device_rung;
        if (job->chosen.reasons_to_skip[i] == NULL) {
            *largest = fmax(*largest, (double)solver->bytes_needed(model));
        }
    }
    double particles = (double)model->count * sizeof(Particle);
    double positions = job->chosen.count > 1 ? (double)model->count * sizeof(Vec3) : 0;
    double vertices = job->export_path != NULL ? (double)model->count * sizeof(Vertex) : 0;
    double picture = (double)pixel_count(job->size) * sizeof(Pixel);
    double renderer = (double)renderer_bytes(job->size, job->samples);
    device_require_memory(host_rung + 2 * (particles + positions + vertices + picture),
                          device_rung + particles + vertices + picture + renderer);
}

int main(int argc, char **argv) {
    Job job = read_job(argc, argv);
    require_memory(&job);

    size_t count = job.setup.model.count;
    Buffers buffers;
    buffers.start = (Particle *)host_alloc(count, sizeof(Particle));
    buffers.on_host = (Particle *)host_alloc(count, sizeof(Particle));
    buffers.pixels = (Pixel *)host_alloc(pixel_count(job.size), sizeof(Pixel));
    CUDA_CHECK(cudaMalloc(&buffers.on_device, count * sizeof(Particle)));
    CUDA_CHECK(cudaMalloc(&buffers.device_pixels, pixel_count(job.size) * sizeof(Pixel)));
    buffers.renderer = create_renderer(job.size, job.samples);
    seed_particles(&job.setup, job.options.seed, buffers.start);

    if (job.options.window) {
        show_window(&job, &buffers);
    } else {
        run_ladder(&job, &buffers);
    }

    destroy_renderer(buffers.renderer);
    CUDA_CHECK(cudaFree(buffers.device_pixels));
    CUDA_CHECK(cudaFree(buffers.on_device));
    free(buffers.pixels);
    free(buffers.on_host);
    free(buffers.start);
    return report_close();
}
