/* The trace reader against docs/trace-format.md. */
#include "support/test.h"

#include <string.h>

#include "trace/check.h"
#include "trace/crc32.h"

#define HEADER "GXTR\1\0\0\0"
#define VBLK "VBLK\0\0\0\0"
#define CLCK "CLCK\0\0\0\0"
#define DRAW_HALF "DRAW\4\0\0\0\x60\0\0\0"
#define BYTES(text)                                                                                                    \
    {                                                                                                                  \
        (const uint8_t *)(text), sizeof(text) - 1                                                                      \
    }

static trace_reader read_to_end(trace_source source)
{
    trace_reader reader;
    trace_record record;

    trace_reader_init(&reader, source);
    while (trace_read(&reader, &record))
        continue;
    assert_false(trace_read(&reader, &record));
    trace_reader_free(&reader);
    return reader;
}

static void test_malformed_traces_are_refused(void **state)
{
    static const struct {
        trace_memory trace;
        uint64_t offset;
        const char *cause;
    } cases[] = {
        {BYTES(""), 0, "the file is empty"},
        {BYTES("\x89PNG\r\n\x1A\n"), 0, "does not start with GXTR"},
        {BYTES("GXTR\1"), 0, "ends inside its header"},
        {BYTES("GXTR\0\0\0\0"), 4, "no version 0"},
        {BYTES("GXTR\2\0\0\0"), 4, "version 2 is newer"},
        {BYTES(HEADER "VBL"), 8, "ends inside a record's tag or size"},
        {BYTES(HEADER VBLK "FIFO\10\0\0\0abcd"), 16, "ends inside a FIFO record of 8 bytes"},
        {BYTES(HEADER "NAME\1\0\0\0a"), 8, "ends inside a NAME record"},
        {BYTES(HEADER "note\10\0\0\0abcd"), 8, "ends inside a note record"},
        {BYTES(HEADER "WHAT\0\0\0\0"), 8, "unknown record 'WHAT'"},
        {BYTES(HEADER "\033[2J\0\0\0\0"), 8, "unknown record '?[2J'"},
        {BYTES(HEADER "FIFO\4\0\0\4"), 8, "past the limit of 64 MiB"},
        {BYTES(HEADER "NAME\xFF\xFF\xFF\xFF"), 8, "past the limit of 64 MiB"},
        {BYTES(HEADER "WRIT\4\0\0\0"), 8, "not a multiple of 8"},
        {BYTES(HEADER "FIFO\2\0\0\0"), 8, "not a multiple of 4"},
        {BYTES(HEADER "READ\10\0\0\0"), 8, "not a multiple of 12"},
        {BYTES(HEADER VBLK "SPAN\3\0\0\0"), 16, "not a multiple of 4"},
        {BYTES(HEADER "TEXM\3\0\0\0"), 8, "needs at least 4"},
        {BYTES(HEADER "PALM\0\0\0\0"), 8, "needs at least 4"},
        {BYTES(HEADER "VBLK\4\0\0\0"), 8, "needs 0"},
        {BYTES(HEADER "CLCK\1\0\0\0"), 8, "needs 0"},
        {BYTES(HEADER CLCK "TICK\10\0\0\0"), 16, "needs 4"},
        {BYTES(HEADER "SIGS\0\0\0\0"), 8, "needs 4"},
        {BYTES(HEADER VBLK "FCRC\0\0\0\0"), 16, "needs 4"},
        {BYTES(HEADER VBLK "PIXL\4\0\0\0"), 16, "needs 196608"},
        {BYTES(HEADER VBLK "CAPT\4\0\0\0"), 16, "needs 98308"},
        {BYTES(HEADER "TEXM\10\0\0\0\xFD\xFF\7\0wxyz"), 8, "past the end of its 512 KiB"},
        {BYTES(HEADER "TEXM\10\0\0\0\xFE\xFF\xFF\xFFwxyz"), 8, "past the end of its 512 KiB"},
        {BYTES(HEADER "PALM\10\0\0\0\xFD\xFF\1\0wxyz"), 8, "past the end of its 128 KiB"},
        {BYTES(HEADER "WRIT\20\0\0\0\x60\0\0\x24wxyz\x60\0\0\x34wxyz"), 24, "width 3"},
        {BYTES(HEADER "WRIT\10\0\0\0\x62\0\0\x44wxyz"), 16, "0x04000062 is not a multiple of its width, 4"},
        {BYTES(HEADER "READ\14\0\0\0\x60\0\0\x04wxyzwxyz"), 16, "width 0"},
        {BYTES(HEADER "READ\14\0\0\0\x61\0\0\x24wxyzwxyz"), 16, "not a multiple of its width, 2"},
        {BYTES(HEADER "FCRC\4\0\0\0abcd"), 8, "before the first frame"},
        {BYTES(HEADER "SPAN\0\0\0\0"), 8, "before the first frame"},
        {BYTES(HEADER "PIXL\0\0\3\0"), 8, "before the first frame"},
        {BYTES(HEADER "CAPT\4\x80\1\0"), 8, "before the first frame"},
        {BYTES(HEADER VBLK "SPAN\10\0\0\0\xBF\0\0\0\xC0\0\0\0"), 28, "row 192"},
        {BYTES(HEADER "note\0\0\0\0" CLCK), 16, "CLCK is not the first record"},
        {BYTES(HEADER CLCK CLCK), 16, "CLCK is not the first record"},
        {BYTES(HEADER "TICK\4\0\0\0abcd"), 8, "untimed trace"},
        {BYTES(HEADER "STAT\0\0\0\0"), 8, "state that is damaged"},
        {BYTES(HEADER "POWR\0\0\0\0"), 8, "needs 4"},
        {BYTES(HEADER "LTCH\4\0\0\0"), 8, "needs 0"},
        {BYTES(HEADER "LTCH\0\0\0\0FCRC\4\0\0\0abcd"), 16, "before the first frame"},
        {BYTES(HEADER "DRAW\4\0\0\0\xC1\0\0\0"), 8, "asks for 193 rows"},
        {BYTES(HEADER DRAW_HALF), 20, "the last frame is partly drawn"},
        {BYTES(HEADER VBLK DRAW_HALF "FCRC\4\0\0\0abcd"), 28, "inside a frame"},
    };

    (void)state;
    for (size_t i = 0; i < COUNT(cases); i++) {
        trace_memory memory = cases[i].trace;
        const trace_reader reader = read_to_end(trace_memory_source(&memory));
        if (reader.offset != cases[i].offset || !strstr(reader.error, cases[i].cause))
            fail_msg("wanted '%s' at %d, got '%s' at %d", cases[i].cause, (int)cases[i].offset, reader.error,
                     (int)reader.offset);
    }
}

static void test_traces_at_the_edge_of_the_rules_are_read(void **state)
{
    static const trace_memory cases[] = {
        BYTES(HEADER),
        BYTES(HEADER DRAW_HALF DRAW_HALF VBLK),
        BYTES(HEADER "DRAW\4\0\0\0\xC0\0\0\0FCRC\4\0\0\0abcd"),
        BYTES(HEADER "WRIT\0\0\0\0FIFO\0\0\0\0READ\0\0\0\0NAME\0\0\0\0" VBLK "SPAN\0\0\0\0"),
        BYTES(HEADER "TEXM\10\0\0\0\xFC\xFF\7\0wxyz"),
        BYTES(HEADER "PALM\4\0\0\0\0\0\2\0"),
        BYTES(HEADER "zZ\xFF\0\5\0\0\0abcde\0\0\0" VBLK),
        BYTES(HEADER "SIGS\4\0\0\0\2\0\0\0"),
        BYTES(HEADER CLCK "TICK\4\0\0\0\xFF\xFF\xFF\xFF"),
    };

    (void)state;
    for (size_t i = 0; i < COUNT(cases); i++) {
        trace_memory memory = cases[i];
        const trace_reader reader = read_to_end(trace_memory_source(&memory));
        assert_string_equal(reader.error, "");
        assert_int_equal(reader.offset, cases[i].size);
    }
}

static void test_a_payload_is_words_then_bytes(void **state)
{
    trace_memory memory = BYTES(HEADER "TEXM\7\0\0\0\1\2\3\0xyz\0FIFO\10\0\0\0\1\0\0\0\0\0\0\x80");
    trace_reader reader;
    trace_record record;

    (void)state;
    trace_reader_init(&reader, trace_memory_source(&memory));
    assert_true(trace_read(&reader, &record));
    assert_true(record.kind == TRACE_TEXM && record.offset == 8 && record.word_count == 1 && record.byte_count == 3);
    assert_int_equal(record.words[0], 0x030201);
    assert_memory_equal(record.bytes, "xyz", 3);
    assert_true(trace_read(&reader, &record));
    assert_true(record.kind == TRACE_FIFO && record.offset == 24 && record.word_count == 2 && record.byte_count == 0);
    assert_int_equal(record.words[1], 0x80000000);
    trace_reader_free(&reader);
}

static size_t read_then_fail(void *user, void *out, size_t size, const char **failure)
{
    const size_t count = trace_memory_source(user).read(user, out, size, failure);

    if (count < size)
        *failure = "the disk is on fire";
    return count;
}

static void test_a_failing_source_is_not_taken_for_the_end(void **state)
{
    trace_memory memory = BYTES(HEADER VBLK);
    const trace_reader reader = read_to_end((trace_source){read_then_fail, &memory});

    (void)state;
    assert_string_equal(reader.error, "the disk is on fire");
    assert_int_equal(reader.offset, 16);
}

/* The values are zlib's, for "1234", "12345678" and "123456789012". */
static void test_crc_is_that_of_zlib(void **state)
{
    static const uint32_t words[] = {0x34333231, 0x38373635, 0x32313039};

    (void)state;
    assert_int_equal(trace_crc32(words, 0), 0);
    assert_int_equal(trace_crc32(words, 1), 0x9BE3E0A3);
    assert_int_equal(trace_crc32(words, 2), 0x9AE0DAAF);
    assert_int_equal(trace_crc32(words, 3), 0x5D34EB96);
}

static void test_names_are_made_safe_to_print(void **state)
{
    static const struct {
        trace_memory text;
        const char *clean;
    } cases[] = {
        {BYTES("a\0\033\x7F\xC2\x9Bz"), "a????z"},     {BYTES("\xC3\xA9\xF0\x9F\x8E\xAE"), "\xC3\xA9\xF0\x9F\x8E\xAE"},
        {BYTES("\x9B\xC0\xAF\xED\xA0\x80"), "??????"}, {BYTES("\xF8\x90\x80\x80\xE2\x82"), "??????"},
        {BYTES("abcde\xE2\x82\xAC"), "abcde"},
    };
    char out[8];

    (void)state;
    for (size_t i = 0; i < COUNT(cases); i++) {
        trace_clean_name(out, sizeof out, cases[i].text.bytes, cases[i].text.size);
        assert_string_equal(out, cases[i].clean);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_malformed_traces_are_refused),
        cmocka_unit_test(test_traces_at_the_edge_of_the_rules_are_read),
        cmocka_unit_test(test_a_payload_is_words_then_bytes),
        cmocka_unit_test(test_a_failing_source_is_not_taken_for_the_end),
        cmocka_unit_test(test_names_are_made_safe_to_print),
        cmocka_unit_test(test_crc_is_that_of_zlib),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
