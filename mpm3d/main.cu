// mpm3d: water, jelly, snow and sand in a box, by the Material Point Method.
//
// The lesson is the numbered files beside this one, which rungs.c lists. They share mpm.h and the
// arithmetic in model/. Scene files have a solver of their own, in solver/. The other folders read
// scenes, draw, and run the rungs.
#include "app/modes.h"
#include "common/common.h"
#include "export/exporter.h"
#include "export/sparse_grid.cuh"
#include "solver/model/shapes.h"

// Rungs run one after another, so only the largest counts.
static void require_memory(const Config *config) {
    const Model *model = &config->setup.model;
    double host_rung = 0, device_rung = 0;
    for (int i = 0; i < config->chosen.count; i++) {
        const Solver *solver = solver_for(config->chosen.rungs[i], model);
        if (config->chosen.reasons_to_skip[i] == NULL) {
            double *largest = solver->on_host ? &host_rung : &device_rung;
            *largest = fmax(*largest, (double)solver->bytes_needed(model));
        }
    }
    double particles = (double)capacity(model) * sizeof(Particle);
    double positions = config->chosen.count > 1 ? (double)capacity(model) * sizeof(Vec3) : 0;
    double vertices = config->export_path != NULL ? (double)export_bytes(config) : 0;
    double picture = (double)pixel_count(config->size) * sizeof(Pixel);
    double sums = config->export_path != NULL ? (double)sparse_grid_bytes(model) : 0;
    double renderer = (double)renderer_bytes(config->size, config->samples);
    device_require_memory(host_rung + 2 * (particles + positions + vertices + picture),
                          device_rung + particles + vertices + sums + picture + renderer);
}

static void upload_meshes(const Model *model, Buffers *buffers) {
    for (int o = 0; o < model->obstacle_count; o++) {
        const Lattice *lattice = &model->obstacles[o].shape.lattice;
        if (lattice->samples != NULL) {
            size_t bytes = sample_count(lattice) * sizeof(Surface);
            CUDA_CHECK(cudaMalloc(&buffers->device_samples[o], bytes));
            CUDA_CHECK(cudaMemcpy(buffers->device_samples[o], lattice->samples, bytes,
                                  cudaMemcpyHostToDevice));
        }
    }
}

int main(int argc, char **argv) {
    Config config = read_config(argc, argv);
    require_memory(&config);

    size_t count = capacity(&config.setup.model);
    Buffers buffers = {};
    buffers.start = (Particle *)host_alloc(count, sizeof(Particle));
    buffers.on_host = (Particle *)host_alloc(count, sizeof(Particle));
    buffers.pixels = (Pixel *)host_alloc(pixel_count(config.size), sizeof(Pixel));
    CUDA_CHECK(cudaMalloc(&buffers.on_device, count * sizeof(Particle)));
    CUDA_CHECK(cudaMalloc(&buffers.device_pixels, pixel_count(config.size) * sizeof(Pixel)));
    buffers.renderer = create_renderer(config.size, config.samples);
    upload_meshes(&config.setup.model, &buffers);
    seed_particles(&config.setup, config.options.seed, buffers.start);

    if (config.options.window) {
        show_window(&config, &buffers);
    } else if (config.options.estimate) {
        run_estimates(&config, &buffers);
    } else {
        run_ladder(&config, &buffers);
    }

    for (int o = 0; o < MAX_OBSTACLES; o++) {
        CUDA_CHECK(cudaFree(buffers.device_samples[o]));
    }
    destroy_renderer(buffers.renderer);
    CUDA_CHECK(cudaFree(buffers.device_pixels));
    CUDA_CHECK(cudaFree(buffers.on_device));
    free(buffers.pixels);
    free(buffers.on_host);
    free(buffers.start);
    return report_close();
}
