// Seeded properties of the rewriter. Whether its output means the right thing is for tests/sim/.
#include "common/random.h"
#include "sim/rewriter/rewrite.h"
#include "sim/rewriter/sides.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

typedef struct {
    char *text;
    size_t size;
} Text;

static const char *const cuda_pieces[] = {
    "__shared__ ",
    "__device__ ",
    "__global__ ",
    "__constant__ ",
    "__launch_bounds__",
    "<<<",
    ">>>",
    "__device__ void f() {",
    "int a[2];",
    "f(a);",
    "struct ",
    "volatile int *a;",
    "&",
};

// clang-format off
static const char *const plain_pieces[] = {
    "k", " ", "\n", "(", ")", "[", "]", "{", "}", ";", ",", "=", "::", "->", ".", "*", ">", "<k", "1'0",
    "extern ", "while", "for", "operator", "__null", "\"", "'", "R\"x(", ")x\"", "//", "/*", "*/", "\\",
    "# 7 \"f.h\" 3\n", "# 9 \"g.cu\"\n", "#", "\r\n", "\xb2\xa2",
};
// clang-format on

// The output, whose text is NULL if the input was refused.
static Text rewritten(Text input) {
    Text output = {0};
    FILE *out = open_memstream(&output.text, &output.size);
    char *error = rewrite_cuda(input.text, input.size, "test.cu", true, out);
    fclose(out);
    if (error != NULL) {
        assert_non_null(strstr(error, ": error: "));
        free(error);
        free(output.text);
        output.text = NULL;
    }
    return output;
}

static size_t count_of(Text text, const char *piece) {
    size_t count = 0;
    const char *end = text.text + text.size;
    for (const char *at = text.text;
         (at = memmem(at, (size_t)(end - at), piece, strlen(piece))) != NULL; at++) {
        count++;
    }
    return count;
}

static Text soup(Random *random, bool with_cuda) {
    Text text = {0};
    FILE *out = open_memstream(&text.text, &text.size);
    fputs(with_cuda ? "volatile " : "", out);
    for (uint64_t pieces = random_below(random, 40); pieces > 0; pieces--) {
        uint64_t choice = random_below(random, 50);
        if (with_cuda && choice < COUNT_OF(cuda_pieces)) {
            fputs(cuda_pieces[choice], out);
        } else if (with_cuda && choice == 39) {
            fputc((int)random_below(random, 256), out);
        } else {
            fputs(plain_pieces[random_below(random, COUNT_OF(plain_pieces))], out);
        }
    }
    fclose(out);
    return text;
}

static void text_without_cuda_is_unchanged(void **state) {
    (void)state;
    Random random = {1};
    for (int trial = 0; trial < 20000; trial++) {
        Text input = soup(&random, false);
        Text output = rewritten(input);
        assert_non_null(output.text);
        assert_string_equal(output.text, input.text);
        free(input.text);
        free(output.text);
    }
}

static void any_text_is_refused_or_keeps_its_lines(void **state) {
    (void)state;
    Random random = {2};
    int accepted = 0;
    for (int trial = 0; trial < 100000; trial++) {
        Text input = soup(&random, true);
        Text output = rewritten(input);
        if (output.text != NULL) {
            assert_int_equal(count_of(output, "\n"), count_of(input, "\n"));
            accepted++;
        }
        free(input.text);
        free(output.text);
    }
    assert_in_range(accepted, 10000, 90000);
}

static void a_launch_is_found_in_any_spacing(void **state) {
    (void)state;
    static const char *const gaps[] = {"", "", " ", "\n", "\t", "/* <<< */", "// >>>\r\n"};
    const char *launch = "n ::k <1 ,(2 >1 )><<<g >>1 ,f (a ,b )>>>(x ,\"<<<\");";
    Random random = {3};
    for (int trial = 0; trial < 5000; trial++) {
        Text input = {0};
        FILE *out = open_memstream(&input.text, &input.size);
        bool quoted = false;
        for (const char *c = launch; *c != '\0'; c++) {
            quoted ^= *c == '"';
            fprintf(out, "%c%s", *c, quoted ? "" : gaps[random_below(&random, COUNT_OF(gaps))]);
        }
        fclose(out);
        Text output = rewritten(input);
        assert_non_null(output.text);
        assert_ptr_equal(strstr(output.text, " ::cudasim::launch(\"n"), output.text);
        assert_int_equal(count_of(output, "cudasim::launch"), 1);
        assert_int_equal(count_of(output, "\"<<<\""), 1);
        assert_int_equal(count_of(output, "\n"), count_of(input, "\n"));
        free(input.text);
        free(output.text);
    }
}

// The output, whose text is NULL if the two were refused.
static Text joined(Text device, Text host) {
    Text output = {0};
    FILE *out = open_memstream(&output.text, &output.size);
    char *error = join_sides((Side){device.text, device.size}, (Side){host.text, host.size}, out);
    fclose(out);
    if (error != NULL) {
        free(error);
        free(output.text);
        output.text = NULL;
    }
    return output;
}

static void equal_sides_join_to_the_same_text(void **state) {
    (void)state;
    Random random = {4};
    for (int trial = 0; trial < 20000; trial++) {
        Text input = soup(&random, true);
        Text output = joined(input, input);
        assert_int_equal(output.size, input.size);
        assert_memory_equal(output.text, input.text, input.size);
        free(input.text);
        free(output.text);
    }
}

static void any_two_bodies_are_both_kept_or_refused(void **state) {
    (void)state;
    Random random = {5};
    int kept = 0;
    for (int trial = 0; trial < 50000; trial++) {
        Text sides[2] = {0};
        for (int side = 0; side < 2; side++) {
            Text body = soup(&random, true);
            FILE *out = open_memstream(&sides[side].text, &sides[side].size);
            fprintf(out, "__host__ __device__ void g() { side%d; %s\n}", side, body.text);
            fclose(out);
            free(body.text);
        }
        Text output = joined(sides[0], sides[1]);
        if (output.text != NULL && count_of(output, "is_device_side") == 1) {
            assert_int_equal(count_of(output, "side0"), 1);
            assert_int_equal(count_of(output, "side1"), 1);
            kept++;
        }
        free(sides[0].text);
        free(sides[1].text);
        free(output.text);
    }
    assert_in_range(kept, 1000, 49000);
}

// Each would take quadratic time, or a deep recursion, in a careless parser.
static void long_repetitions_end_with_bounded_output(void **state) {
    (void)state;
    const char *const pieces[] = {
        "(", "__device__ ", "a>", "__shared__ a,", ",a", "<", "R\"", "/*", "int a[1];", "{", "a<"};
    for (size_t i = 0; i < COUNT_OF(pieces); i++) {
        Text input = {0};
        FILE *out = open_memstream(&input.text, &input.size);
        fputs("__global__ void k() { __shared__ int a", out);
        for (int repeat = 0; repeat < 200000; repeat++) {
            fputs(pieces[i], out);
        }
        fputs("; f(a); } k<<<1,1>>>();", out);
        fclose(out);
        Text output = rewritten(input);
        assert_in_range(output.size, 0, 100 * input.size);
        free(input.text);
        free(output.text);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_without_cuda_is_unchanged),
        cmocka_unit_test(any_text_is_refused_or_keeps_its_lines),
        cmocka_unit_test(a_launch_is_found_in_any_spacing),
        cmocka_unit_test(equal_sides_join_to_the_same_text),
        cmocka_unit_test(any_two_bodies_are_both_kept_or_refused),
        cmocka_unit_test(long_repetitions_end_with_bounded_output),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
