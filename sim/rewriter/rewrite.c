#include "rewrite.h"

#include "rewriter.h"
#include "sim/driver/support.h"

#include <stdlib.h>
#include <string.h>

static bool uses_volatile(Tokens tokens) {
    for (int i = 0; i < tokens.count; i++) {
        if (!tokens.at[i].in_system_header && token_is(&tokens.at[i], "volatile")) {
            return true;
        }
    }
    return false;
}

// `while (*flag == 0);` would never let the thread that sets the flag run.
static void add_poll(Rewriter *rewriter, int position) {
    const Token *at = rewriter->tokens.at;
    int open = position + 1;
    int close = at[open].partner;
    if (!token_is(&at[open], "(") || close < 0) {
        return;
    }
    if (token_is(&at[position], "for")) {
        if (token_is(&at[close - 1], ";")) {
            insert_before(rewriter, close, "::cudasim::poll(false)");
        }
        return;
    }
    for (int i = open + 1; i < close; i = step_forward(rewriter, i)) {
        if (at[i].kind == WORD && token_is(&at[i + 1], "=") && !token_is(&at[i + 2], "=")) {
            return; // The condition may declare a variable, and then nothing can stand before it.
        }
    }
    bool ends_do_loop = token_is(&at[position - 1], "}") && token_is(&at[close + 1], ";") &&
                        at[position - 1].partner > 0 &&
                        token_is(&at[at[position - 1].partner - 1], "do");
    bool idle = (token_is(&at[close + 1], ";") && !ends_do_loop) ||
                (token_is(&at[close + 1], "{") && token_is(&at[close + 2], "}"));
    insert_after(rewriter, open, "::cudasim::poll(%s), ", idle ? "true" : "false");
}

static void rewrite_token(Rewriter *rewriter, int position, bool polls) {
    const Token *token = &rewriter->tokens.at[position];
    // Our own macros yield the qualifiers, so these count as coming from a system header.
    if (token_is(token, "__shared__")) {
        rewrite_shared(rewriter, position);
    } else if (token_is(token, "__global__") || token_is(token, "__device__") ||
               token_is(token, "__constant__") || token_is(token, "__managed__")) {
        rewrite_qualifier(rewriter, position);
    } else if (token->in_system_header) {
        return;
    } else if (starts_launch(rewriter, position)) {
        rewrite_launch(rewriter, position);
    } else if (token_is(token, "__launch_bounds__")) {
        rewrite_launch_bounds(rewriter, position);
    } else if (token_is(token, "static") && position < rewriter->device_code_end &&
               position > rewriter->device_code_start) {
        rewrite_static_local(rewriter, position);
    } else if (token_is(token, "__noinline__") && !token_is(&token[-1], "(")) {
        erase(rewriter, position, position); // As a macro it would break the C++ library.
    } else if (token_is(token, "while") || token_is(token, "for")) {
        if (polls && position < rewriter->device_code_end) {
            add_poll(rewriter, position);
        }
    } else if (token->kind == WORD) {
        refuse_unsupported(rewriter, position);
    }
}

static void write_edited(const Rewriter *rewriter, FILE *out) {
    const char *written = rewriter->tokens.at[0].text;
    for (int i = 1; i < rewriter->tokens.count; i++) {
        const Token *token = &rewriter->tokens.at[i];
        const Edit *edit = &rewriter->edits[i];
        fwrite(written, 1, (size_t)(token->text - written), out);
        fputs(edit->before != NULL ? edit->before : "", out);
        for (int c = 0; c < token->length; c++) {
            fputc(edit->erased && token->text[c] != '\n' ? ' ' : token->text[c], out);
        }
        fputs(edit->after != NULL ? edit->after : "", out);
        written = token->text + token->length;
    }
}

char *rewrite_cuda(const char *text, size_t size, const char *file, bool adds_margins, FILE *out) {
    Rewriter rewriter = {.tokens = lex(text, size, file), .adds_margins = adds_margins};
    size_t count = (size_t)rewriter.tokens.count;
    rewriter.edits = memset(resize(NULL, count, sizeof(Edit)), 0, count * sizeof(Edit));

    bool polls = uses_volatile(rewriter.tokens);
    for (int i = 1; i < rewriter.tokens.count - 1 && rewriter.error == NULL; i++) {
        if (!rewriter.edits[i].erased) {
            rewrite_token(&rewriter, i, polls);
        }
    }
    if (rewriter.error == NULL) {
        write_edited(&rewriter, out);
    }
    for (size_t i = 0; i < count; i++) {
        free(rewriter.edits[i].before);
        free(rewriter.edits[i].after);
    }
    free(rewriter.edits);
    free(rewriter.tokens.at);
    return rewriter.error;
}
