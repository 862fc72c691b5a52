// What the simulator does not have is refused by name, rather than by a puzzling compile error.
#include "rewriter.h"

#include "sim/driver/support.h"

#include <stdlib.h>
#include <string.h>

// A name that ends in * stands for all that start so.
static const struct {
    const char *name, *feature;
} unsupported[] = {
    {"tex1D", "textures"},
    {"tex1Dfetch", "textures"},
    {"tex2D", "textures"},
    {"tex3D", "textures"},
    {"cudaTexture*", "textures"},
    {"cudaBindTexture*", "textures"},
    {"cudaResourceDesc", "textures"},
    {"cudaMallocArray", "textures"},
    {"cudaChannelFormatDesc", "textures"},
    {"cudaSurfaceObject_t", "surfaces"},
    {"cooperative_groups", "cooperative groups"},
    {"cudaLaunchCooperativeKernel", "cooperative groups"},
    {"__cluster_dims__", "clusters"},
    {"cudaGraphics*", "graphics interoperation"},
    {"cudaGLSetGLDevice", "graphics interoperation"},
    {"cudaGraphAdd*", "graphs built node by node (capture a stream)"},
    {"__half*", "half precision"},
    {"__nv_bfloat16*", "half precision"},
    {"__shfl", "shuffles without a mask (use __shfl_sync)"},
    {"__shfl_up", "shuffles without a mask (use __shfl_up_sync)"},
    {"__shfl_down", "shuffles without a mask (use __shfl_down_sync)"},
    {"__shfl_xor", "shuffles without a mask (use __shfl_xor_sync)"},
    {"__ballot", "votes without a mask (use __ballot_sync)"},
    {"__any", "votes without a mask (use __any_sync)"},
    {"__all", "votes without a mask (use __all_sync)"},
};

static bool matches(const Token *token, const char *pattern) {
    size_t stem = strcspn(pattern, "*");
    if (pattern[stem] == '\0') {
        return token_is(token, pattern);
    }
    return (size_t)token->length >= stem && memcmp(token->text, pattern, stem) == 0;
}

static const char *feature_at(const Rewriter *rewriter, int position) {
    const Token *token = &rewriter->tokens.at[position];
    if (token_is(token, "texture") && token_is(&token[1], "<") &&
        (token[-1].kind == END || token_is_one_of(&token[-1], ";}") ||
         token_is(&token[-1], "static"))) {
        return "textures";
    }
    bool is_assembly = token_is(token, "asm") || token_is(token, "__asm__");
    if (is_assembly && position < rewriter->device_code_end) {
        return "inline PTX";
    }
    for (size_t i = 0; i < sizeof unsupported / sizeof unsupported[0]; i++) {
        if (matches(token, unsupported[i].name)) {
            return unsupported[i].feature;
        }
    }
    return NULL;
}

void refuse_unsupported(Rewriter *rewriter, int position) {
    const char *feature = feature_at(rewriter, position);
    if (feature != NULL) {
        char *message = format_text("the simulator does not support %s", feature);
        refuse(rewriter, position, message);
        free(message);
    }
}
