// Every thread walks along a small table and hashes what it reads. The threads of a warp start at
// `addresses` different places, so each of the warp's loads asks for that many addresses.
#pragma once

enum { WARP = 32, TABLE_SIZE = 256, LOOKUPS = 256 };

#ifdef __CUDACC__
// Copies the table from the host to where the rung reads it. `buffer` is global memory for it,
// which the rung `constant` has no use for.
typedef void TableUploader(unsigned *buffer, const unsigned *table);

// Writes one hash for each of n threads.
typedef void LookupLauncher(unsigned *hashes, int n, const unsigned *buffer, int addresses);

TableUploader upload_global, upload_constant;
LookupLauncher launch_global, launch_constant;

extern "C" {
#endif

// The hash of the thread at this place in its warp.
unsigned lookup_reference(const unsigned *table, int lane, int addresses);

#ifdef __CUDACC__
}
#endif
