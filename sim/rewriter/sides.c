// Both texts are cut into declarations. One text may have declarations that the other lacks, and it
// is the one that is copied. Where a function has two bodies, it gets
//
//     { if (cudasim::is_device_side()) { the device's } else { the host's } }
#include "sides.h"

#include "lexer.h"
#include "sim/driver/support.h"

#include <stdlib.h>
#include <string.h>

// A declaration. The opening and the closing of a namespace or class are each one too.
typedef struct {
    const Token *first;
    const Token *body; // its opening brace; or, with none, the same as `end`
    const Token *end;  // just past it
} Piece;

static bool is_finished(Piece piece) {
    return piece.first->kind == END;
}

// `tokens` is the start of the array, from which partners are counted.
static Piece read_piece(const Token *tokens, const Token *first) {
    bool has_scope_keyword = false;
    bool has_parameters = false;
    const Token *at = first;
    for (; at->kind != END && !token_is_one_of(at, ";{}"); at++) {
        has_scope_keyword |= token_is(at, "namespace") || token_is(at, "struct") ||
                             token_is(at, "class") || token_is(at, "extern");
        if (token_is(at, "(") && at->partner >= 0) {
            has_parameters |= !is_attribute(&at[-1]);
            at = &tokens[at->partner];
        }
    }
    if (at->kind == END) {
        return (Piece){first, at, at};
    }
    bool opens_scope = has_scope_keyword && !has_parameters && !token_is(&at[-1], "=");
    if (token_is(at, "{") && at->partner >= 0 && !opens_scope) {
        return (Piece){first, at, &tokens[at->partner + 1]};
    }
    return (Piece){first, at + 1, at + 1};
}

// Macros often give the qualifiers to the device's side alone.
static const Token *skip_qualifiers(const Token *at, const Token *end) {
    while (at < end && is_qualifier(at)) {
        at++;
    }
    return at;
}

static bool have_same_head(Piece a, Piece b) {
    if (a.first->file_length != b.first->file_length ||
        memcmp(a.first->file, b.first->file, (size_t)a.first->file_length) != 0) {
        return false;
    }
    const Token *in_a = skip_qualifiers(a.first, a.body);
    const Token *in_b = skip_qualifiers(b.first, b.body);
    while (in_a < a.body && in_b < b.body && tokens_match(in_a, in_b)) {
        in_a = skip_qualifiers(in_a + 1, a.body);
        in_b = skip_qualifiers(in_b + 1, b.body);
    }
    return in_a == a.body && in_b == b.body && (a.body == a.end) == (b.body == b.end);
}

static bool are_same(const Token *a, const Token *a_end, const Token *b, const Token *b_end) {
    while (a < a_end && b < b_end && tokens_match(a, b)) {
        a++;
        b++;
    }
    return a == a_end && b == b_end;
}

static bool has_statement(Piece piece) {
    const Token *at = piece.body;
    while (at < piece.end && !token_is(at, ";")) {
        at++;
    }
    return at < piece.end;
}

static void write_line_marker(const Token *token, FILE *out) {
    fprintf(out, "\n# %d \"%.*s\"%s\n", token->line, token->file_length, token->file,
            token->in_system_header ? " 3" : "");
}

static const char *end_of_text(const Token *token) {
    return token->text + token->length;
}

static void write_tokens(const Token *first, const Token *end, FILE *out) {
    if (first < end) {
        write_line_marker(first, out);
        fwrite(first->text, 1, (size_t)(end_of_text(&end[-1]) - first->text), out);
    }
}

// Returns false for braces that hold no statements, but different values or enumerators.
static bool write_joined(Piece device, Piece host, FILE *out) {
    write_tokens(device.first, device.body, out);
    if (are_same(device.body, device.end, host.body, host.end)) {
        write_tokens(device.body, device.end, out);
        return true;
    }
    fputs(" { if (::cudasim::is_device_side())", out);
    write_tokens(device.body, device.end, out);
    fputs(" else", out);
    write_tokens(host.body, host.end, out);
    fputs(" }", out);
    return has_statement(device) || has_statement(host);
}

// Copies the longer text. Returns a token of the shorter that has no place in it, or NULL.
static const Token *join(Tokens longer, Tokens shorter, bool device_is_longer, FILE *out) {
    const char *written = longer.at[0].text;
    Piece wanted = read_piece(shorter.at, &shorter.at[1]);
    Piece piece = read_piece(longer.at, &longer.at[1]);
    for (; !is_finished(piece) && !is_finished(wanted); piece = read_piece(longer.at, piece.end)) {
        if (!have_same_head(piece, wanted)) {
            continue;
        }
        if (!are_same(piece.first, piece.end, wanted.first, wanted.end)) {
            fwrite(written, 1, (size_t)(piece.first->text - written), out);
            Piece device = device_is_longer ? piece : wanted;
            Piece host = device_is_longer ? wanted : piece;
            if (!write_joined(device, host, out)) {
                break;
            }
            write_line_marker(&piece.end[-1], out);
            written = end_of_text(&piece.end[-1]);
        }
        wanted = read_piece(shorter.at, wanted.end);
    }
    fwrite(written, 1, (size_t)(longer.at[longer.count - 1].text - written), out);
    return is_finished(wanted) ? NULL : wanted.first;
}

static int count_pieces(Tokens tokens) {
    int count = 0;
    Piece piece = read_piece(tokens.at, &tokens.at[1]);
    for (; !is_finished(piece); piece = read_piece(tokens.at, piece.end)) {
        count++;
    }
    return count;
}

char *join_sides(Side device_side, Side host_side, FILE *out) {
    Tokens device = lex(device_side.text, device_side.size, "");
    Tokens host = lex(host_side.text, host_side.size, "");
    const Token *stray = count_pieces(device) >= count_pieces(host)
                             ? join(device, host, true, out)
                             : join(host, device, false, out);
    char *error = NULL;
    if (stray != NULL) {
        error = format_text("%.*s:%d: error: the simulator does not support declarations that "
                            "differ by __CUDA_ARCH__: test it inside a function",
                            stray->file_length, stray->file, stray->line);
    }
    free(device.at);
    free(host.at);
    return error;
}
