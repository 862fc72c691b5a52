#include "access.h"

#include <sys/mman.h>

namespace cudasim {

namespace {

enum class Author : uint8_t { NotYetKnown, User, Library };

constexpr int MOST_LIBRARY_FRAMES = 8;

const size_t code_bytes = (size_t)(etext - __executable_start);

// Looking a line up is slow, so the answer is kept for each byte of code.
auto *const authors = (Author *)reserve_addresses(code_bytes, PROT_READ | PROT_WRITE);

// A return address is the start of the next instruction, which may be on the next line.
size_t call_before(uintptr_t return_address) {
    return return_address - 1 - (uintptr_t)__executable_start;
}

bool is_users(size_t site) {
    if (authors[site] == Author::NotYetKnown) {
        authors[site] = place_of_site((Site)site).file != nullptr ? Author::User : Author::Library;
    }
    return authors[site] == Author::User;
}

} // namespace

Site site_of(Caller caller) {
    size_t site = call_before(caller.return_address);
    void *const *frame = caller.frame;
    auto below = (void *const *)__builtin_frame_address(0);
    // On x86-64 and arm64 alike, a frame holds the caller's frame and then the return address.
    for (int depth = 0; depth < MOST_LIBRARY_FRAMES && site < code_bytes; depth++) {
        if (is_users(site) || frame <= below || frame - below > (1 << 16)) {
            return (Site)site;
        }
        site = call_before((uintptr_t)frame[1]);
        below = frame;
        frame = (void *const *)frame[0];
    }
    return 0;
}

bool is_users_call(uintptr_t return_address) {
    return call_before(return_address) < code_bytes && is_users(call_before(return_address));
}

Place place_of_site(Site site) {
    return place_of((uintptr_t)__executable_start + site);
}

} // namespace cudasim
