// The impulses that the obstacles have given to the material, from which their forces follow.
// The sums are in fixed point, so that they have the same bits in any order.
#pragma once

#include "../mpm.h"

// Threads add to one of several copies, or they would all queue for the same words.
enum { LEDGER_COPIES = 64 };

#define LEDGER_UNIT 0x1p-32f

// Speeds are in cells per frame, and the heaviest particle has a mass of 1. The moment is about the
// origin, with the box's width as the unit of length. They are unsigned only for atomicAdd's sake.
typedef struct {
    unsigned long long impulse[3], moment[3];
} Account;

struct Ledger {
    Account accounts[LEDGER_COPIES][MAX_OBSTACLES];
};

MODEL_FUNCTION void add_to_account(unsigned long long *sum, float value) {
    unsigned long long part = (unsigned long long)llrintf(value / LEDGER_UNIT);
    if (part != 0) {
#ifdef __CUDA_ARCH__
        atomicAdd(sum, part);
#else
        __atomic_fetch_add(sum, part, __ATOMIC_RELAXED);
#endif
    }
}

// The boundary of that number has changed the velocity of so much mass at x. Walls keep no account.
MODEL_FUNCTION void book_impulse(const Model *model, int boundary, Vec3 x, Vec3 change,
                                 float mass) {
    if (model->ledger == NULL || boundary >= model->obstacle_count) {
        return;
    }
    unsigned copy = (unsigned)(x.x + 7 * x.y + 19 * x.z) % LEDGER_COPIES;
    Account *account = &model->ledger->accounts[copy][boundary];
    Vec3 impulse = scale(change, mass * (float)model->substeps);
    Vec3 moment = cross(scale(x, 1 / (float)model->n), impulse);
    add_to_account(&account->impulse[0], impulse.x);
    add_to_account(&account->impulse[1], impulse.y);
    add_to_account(&account->impulse[2], impulse.z);
    add_to_account(&account->moment[0], moment.x);
    add_to_account(&account->moment[1], moment.y);
    add_to_account(&account->moment[2], moment.z);
}
