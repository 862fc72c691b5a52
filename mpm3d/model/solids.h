// Jelly, snow and sand. Each is a rule about sigma, the stretches along F's three principal axes:
// how much of them the material can hold, and the (Kirchhoff) stress along each axis.
#pragma once

#include "../mpm.h"
#include "svd.h"

#define MIN_STRETCH 0.05f  // a collapsed F has no logarithm
#define MAX_HARDENING 4.0f // the time step allows for snow this much stiffer than fresh
#define MIN_HARDENING 0.001f
#define MAX_LOOSENESS 8.0f // J of snow or sand that has flown apart

typedef struct {
    Vec3 sigma;   // the stretches that stay elastic
    Vec3 stress;  // along the same axes
    float J;      // takes up the volume that sigma gave away
    bool yielded; // sigma changed
} Response;

MODEL_FUNCTION float product(Vec3 a) {
    return a.x * a.y * a.z;
}

// Fixed corotated elasticity (Stomakhin et al. 2012).
MODEL_FUNCTION Vec3 corotated_stress(Vec3 sigma, float mu, float lambda) {
    float volume = product(sigma);
    float bulk = lambda * volume * (volume - 1);
    return vec3(2 * mu * sigma.x * (sigma.x - 1) + bulk, 2 * mu * sigma.y * (sigma.y - 1) + bulk,
                2 * mu * sigma.z * (sigma.z - 1) + bulk);
}

// Jelly forgets nothing.
MODEL_FUNCTION Response jelly_response(const Material *jelly, Vec3 sigma, float J) {
    Response response = {sigma, corotated_stress(sigma, jelly->mu, jelly->lambda), J, false};
    return response;
}

// Snow (Stomakhin et al. 2013) holds only a little stretch, and stiffens as it packs.
MODEL_FUNCTION Response snow_response(const Material *snow, Vec3 sigma, float J) {
    Response response;
    response.sigma = clamp_each(sigma, snow->min_stretch, snow->max_stretch);
    response.yielded = sigma.x > snow->max_stretch || sigma.z < snow->min_stretch;
    response.J = clamp(J * (product(sigma) / product(response.sigma)), MIN_STRETCH, MAX_LOOSENESS);
    float hardness = clamp(expf(snow->hardening * (1 - response.J)), MIN_HARDENING, MAX_HARDENING);
    response.stress =
        corotated_stress(response.sigma, snow->mu * hardness, snow->lambda * hardness);
    return response;
}

// Sand (Klar et al. 2016) holds shear in proportion to its pressure, and no tension at all.
// J remembers how far the grains have parted, so that they close up again before they push.
MODEL_FUNCTION Response sand_response(const Material *sand, Vec3 sigma, float J) {
    sigma = clamp_each(sigma, MIN_STRETCH, 1 / MIN_STRETCH);
    Vec3 strain = vec3(logf(sigma.x), logf(sigma.y), logf(sigma.z));
    float swelling = strain.x + strain.y + strain.z;
    Vec3 shear = add_scaled(strain, vec3(1, 1, 1), -swelling / 3);

    swelling += logf(J);
    float squeeze = swelling < 0 ? swelling : 0.0f;
    float max_shear =
        -squeeze * sand->friction * (3 * sand->lambda + 2 * sand->mu) / (2 * sand->mu);
    float amount = length(shear);
    float held = amount > max_shear ? max_shear / amount : 1.0f;
    strain = add_scaled(scale(shear, held), vec3(1, 1, 1), squeeze / 3);

    Response response;
    response.sigma = vec3(expf(strain.x), expf(strain.y), expf(strain.z));
    response.J = clamp(expf(swelling - squeeze), 1, MAX_LOOSENESS);
    response.yielded = held < 1 || response.J != J;
    response.stress =
        add_scaled(scale(strain, 2 * sand->mu), vec3(1, 1, 1), sand->lambda * squeeze);
    return response;
}

// Given axes = svd(*F), lets F and J yield as far as they must. Returns the stress that is left.
MODEL_FUNCTION Mat3 solid_stress(const Material *material, Svd axes, Mat3 *F, float *J) {
    Response response;
    if (material->kind == JELLY) {
        response = jelly_response(material, axes.sigma, *J);
    } else if (material->kind == SNOW) {
        response = snow_response(material, axes.sigma, *J);
    } else {
        response = sand_response(material, axes.sigma, *J);
    }
    if (response.yielded) { // rebuilding F every substep would let rounding errors pile up in it
        *F = compose(axes.U, response.sigma, axes.V);
        *J = response.J;
    }
    return compose(axes.U, response.stress, axes.U);
}
