/* The expectations that console captures use (docs/trace-format.md, Expectation records). */
#include "support/test.h"

#include <string.h>

#include "trace/expect.h"

enum { ROW = 7, DIM = 0x1F010101, RED = 0x3F, YELLOW = 0x3F3F };

static uint32_t pixels[TRACE_PIXELS], expected[TRACE_PIXELS];

/* A null `want` means that the expectation holds. Either way, the picture offered as expected must meet it. */
static void judge(const char *rule, const trace_record *record, const char *want)
{
    char message[TRACE_MESSAGE_SIZE] = "";

    if (trace_frame_meets(record, pixels, message) != !want || (want && !strstr(message, want)))
        fail_msg("%s: got '%s', want '%s'", rule, message, want ? want : "");
    assert_true(trace_expected_picture(record, pixels, expected));
    assert_true(trace_frame_meets(record, expected, message));
}

static void test_span_judges_the_ends_of_a_row(void **state)
{
    static const struct {
        const char *rule;
        uint32_t color; /* of columns 10 and 20 */
        uint8_t span[4];
        const char *want;
    } cases[] = {
        {"gaps between the ends are free", RED, {ROW, 1, 10, 20}, NULL},
        {"other rows are free", RED, {ROW + 1, 0, 0, 0}, NULL},
        {"the lowest bits and alpha count as black", DIM, {ROW, 0, 10, 20}, NULL},
        {"so they cannot be ends", DIM, {ROW, 1, 10, 20}, "2 pixels differ; the first, at (10, 7)"},
        {"an empty row", RED, {ROW, 0, 10, 20}, "2 pixels differ"},
        {"it starts too early", RED, {ROW, 1, 20, 20}, "at (10, 7), is rgba(63, 0, 0, 0), expected black"},
        {"it starts too late", RED, {ROW, 1, 0, 20}, "at (0, 7), is rgba(0, 0, 0, 0), expected not black"},
        {"it ends too late", RED, {ROW, 1, 10, 10}, "1 pixel differs; the first, at (20, 7)"},
        {"it ends too early", RED, {ROW, 1, 10, 255}, "1 pixel differs; the first, at (255, 7)"},
    };
    char message[TRACE_MESSAGE_SIZE];

    (void)state;
    memset(pixels, 0, sizeof pixels);
    for (size_t i = 0; i < COUNT(cases); i++) {
        pixels[ROW * DS3D_WIDTH + 10] = pixels[ROW * DS3D_WIDTH + 20] = cases[i].color;
        judge(cases[i].rule, &(trace_record){.kind = TRACE_SPAN, .bytes = cases[i].span, .byte_count = 4},
              cases[i].want);
    }

    const uint8_t reversed[] = {ROW, 1, 20, 10};
    assert_false(
        trace_frame_meets(&(trace_record){.kind = TRACE_SPAN, .bytes = reversed, .byte_count = 4}, pixels, message));
}

static void test_capture_judges_five_bits_under_a_mask(void **state)
{
    static const struct {
        const char *rule;
        uint32_t pixel, captured, mask;
        const char *want;
    } cases[] = {
        {"with bit 15 clear, black", DIM, 0x7FFF, 0x7FFF, NULL},
        {"and nothing else", RED, 0x001F, 0, "expected black"},
        {"with bit 15 set, never black", DIM, 0x801F, 0,
         "at (1, 0), is rgba(1, 1, 1, 31), expected rgba(62, 0, 0, 31)"},
        {"the sixth bit is lost", RED - 1, 0x801F, 0x7FFF, NULL},
        {"the fifth is not", RED - 2, 0x801F, 0x7FFF, "1 pixel differs"},
        {"green is outside the mask", YELLOW, 0x801F, 0x001F, NULL},
        {"green is inside the mask", YELLOW, 0x801F, 0x03FF, "1 pixel differs"},
        {"blue's top bit", 0x200000, 0xC000, 0x7FFF, NULL},
    };
    static uint8_t capture[2 * TRACE_PIXELS];

    (void)state;
    memset(pixels, 0, sizeof pixels);
    for (size_t i = 0; i < COUNT(cases); i++) {
        pixels[1] = cases[i].pixel;
        trace_put_u32(capture + 2, cases[i].captured);
        judge(cases[i].rule, &(trace_record){.kind = TRACE_CAPT, .words = &cases[i].mask, .bytes = capture},
              cases[i].want);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_span_judges_the_ends_of_a_row),
        cmocka_unit_test(test_capture_judges_five_bits_under_a_mask),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
