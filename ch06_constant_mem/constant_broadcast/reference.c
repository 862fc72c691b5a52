// The answer in plain C: the sum of entry x 31^k, from the last entry read back to the first.
#include "lookup.h"

unsigned lookup_reference(const unsigned *table, int lane, int addresses) {
    unsigned sum = 0;
    unsigned weight = 1;
    for (int step = LOOKUPS - 1; step >= 0; step--) {
        sum += weight * table[(lane % addresses + step) % TABLE_SIZE];
        weight *= 31;
    }
    return sum;
}
