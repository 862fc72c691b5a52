// Declarations with CUDA's qualifiers.
//
// `__shared__ float tile[16];` becomes a member of a struct, so that the compiler works out its
// type, and then a reference of that type into the simulator's memory:
//
//     struct cudasim_shared_7 { float tile[16]; };
//     static thread_local auto &tile = cudasim::shared<decltype(cudasim_shared_7::tile)>("tile");
//
// `__constant__ float table[8];` stays an ordinary variable, and is then registered.
#include "rewriter.h"

#include <stdlib.h>

// Erases what a member may not have, and gives `name[]` a size.
static void make_member(Rewriter *rewriter, int start, int end) {
    const Token *at = rewriter->tokens.at;
    for (int i = start; i < end; i = step_forward(rewriter, i)) {
        if (is_qualifier(&at[i]) || token_is(&at[i], "static") || token_is(&at[i], "extern")) {
            erase(rewriter, i, i);
        } else if (token_is(&at[i], "[") && token_is(&at[i + 1], "]")) {
            insert_after(rewriter, i, "1");
        } else if (token_is(&at[i], "=")) {
            refuse(rewriter, i, "a __shared__ variable cannot have an initial value");
        }
    }
}

void rewrite_shared(Rewriter *rewriter, int position) {
    const Token *at = rewriter->tokens.at;
    int start = start_of_declaration(rewriter, position);
    int end = find_mark(rewriter, position, ";");
    if (!token_is(&at[end], ";")) {
        refuse(rewriter, position, "__shared__ belongs in a variable's declaration");
        return;
    }
    bool is_dynamic = contains(rewriter, start, end, "extern");
    const char *kind = is_dynamic ? "dynamic_shared" : "shared";
    make_member(rewriter, start, end);
    insert_before(rewriter, start, "struct cudasim_shared_%d { ", position);
    insert_after(rewriter, end, " };");
    if (!is_dynamic && position < rewriter->device_code_end) {
        insert_after(rewriter, end, " ::cudasim::count_shared<cudasim_shared_%d>();", position);
    }
    // Each name lengthens one edit, which costs more than the last.
    for (int next = position + 1; next < end && spend(rewriter, position, next - position);) {
        int name = next_declared_name(rewriter, &next, end);
        char *text = spell(rewriter, name, name);
        insert_after(rewriter, end,
                     " [[maybe_unused]] static thread_local auto &%s = "
                     "::cudasim::%s<decltype(cudasim_shared_%d::%s)>(\"%s\");",
                     text, kind, position, text, text);
        free(text);
    }
}

// A gap between variables lets the sanitizer tell an overrun. Alignment leaves none after a size
// such as 1,024 bytes, so a spare byte follows, among both the zeroed and the initialised data.
static void leave_gap(Rewriter *rewriter, int position, int end) {
    insert_before(rewriter, position, "__attribute__((aligned(1024))) ");
    if (rewriter->adds_margins && position > rewriter->device_code_end) {
        insert_after(rewriter, end,
                     " [[gnu::used]] static char cudasim_gap_%d, cudasim_filled_gap_%d = 1;",
                     position, position);
    }
}

static void register_variables(Rewriter *rewriter, int position) {
    int start = start_of_declaration(rewriter, position);
    int end = find_mark(rewriter, position, ";");
    bool is_definition =
        !contains(rewriter, start, end, "extern") || contains(rewriter, start, end, "=");
    bool is_template = token_is(&rewriter->tokens.at[start - 1], ">");
    if (!token_is(&rewriter->tokens.at[end], ";") || !is_definition || is_template ||
        contains(rewriter, start, end, "__shared__")) {
        return;
    }
    // Inside a kernel, the flag that says "registered" must not be host memory itself.
    const char *storage = position < rewriter->device_code_end ? "thread_local" : "const";
    const char *space = "Global";
    if (contains(rewriter, start, end, "__constant__")) {
        space = "Constant";
    } else if (contains(rewriter, start, end, "__managed__")) {
        space = "Managed";
    }
    for (int next = position + 1; next < end && spend(rewriter, position, next - position);) {
        int name = next_declared_name(rewriter, &next, end);
        char *text = spell(rewriter, name, name);
        insert_after(rewriter, end,
                     " [[maybe_unused]] static %s bool cudasim_variable_%d = "
                     "::cudasim::variable<::cudasim::Space::%s>(%s, \"%s\");",
                     storage, name, space, text, text);
        free(text);
    }
    leave_gap(rewriter, position, end);
    for (int i = position; i < end; i = step_forward(rewriter, i)) {
        if (is_qualifier(&rewriter->tokens.at[i])) {
            erase(rewriter, i, i);
        }
    }
}

void rewrite_static_local(Rewriter *rewriter, int position) {
    int start = start_of_declaration(rewriter, position);
    int end = find_mark(rewriter, position, ";");
    if (!token_is(&rewriter->tokens.at[find_mark(rewriter, position, "(=;{")], "(") &&
        !contains(rewriter, start, end, "const") && !contains(rewriter, start, end, "constexpr") &&
        !rewriter->edits[end].after) {
        register_variables(rewriter, position);
    }
}

void rewrite_qualifier(Rewriter *rewriter, int position) {
    const Token *at = rewriter->tokens.at;
    erase(rewriter, position, position);
    int mark = find_mark(rewriter, position, "(=;{");
    bool is_lambda = token_is(&at[position - 1], "]") && mark == position + 1;
    bool has_parameters = token_is(&at[mark], "(") && !token_is(&at[mark + 1], "*");
    if (!is_lambda && !has_parameters && !contains(rewriter, position, mark, "operator")) {
        register_variables(rewriter, position);
        return;
    }
    if (token_is(&at[position], "__global__") && has_parameters) {
        note_reference_parameters(rewriter, mark);
    }
    int body = find_mark(rewriter, mark, ";{");
    if (token_is(&at[body], "{") && at[body].partner > rewriter->device_code_end) {
        rewriter->device_code_start = body;
        rewriter->device_code_end = at[body].partner;
        if (rewriter->adds_margins) {
            guard_local_arrays(rewriter, start_of_declaration(rewriter, position), body);
        }
    }
}

void rewrite_launch_bounds(Rewriter *rewriter, int position) {
    const Token *at = rewriter->tokens.at;
    int close = at[position + 1].partner;
    if (!token_is(&at[position + 1], "(") || close < 0) {
        refuse(rewriter, position, "__launch_bounds__ needs its numbers in brackets");
        return;
    }
    erase(rewriter, position, close);
    int body = find_mark(rewriter, close + 1, ";{");
    if (token_is(&at[body], "{")) {
        char *bounds = spell(rewriter, position + 1, close);
        insert_after(rewriter, body, " ::cudasim::check_launch_bounds%s;", bounds);
        free(bounds);
    }
}
