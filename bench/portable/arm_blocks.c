/* A QEMU plugin for bench/arm_model.py. It writes the basic blocks that an AArch64 guest executes between the marks of
 * frames.c to standard error, in order, each as 64 bits: its address * 65536 + its number of instructions. A mark is 0.
 * Debian ships no header for plugins, so the few calls that this uses are declared here, as of QEMU 7 and 8. */
#include <stdint.h>
#include <stdio.h>

struct qemu_plugin_tb;
typedef void on_system_call_type(uint64_t id, unsigned cpu, int64_t number, uint64_t, uint64_t, uint64_t, uint64_t,
                                 uint64_t, uint64_t, uint64_t, uint64_t);

void qemu_plugin_register_vcpu_tb_trans_cb(uint64_t id, void (*callback)(uint64_t, struct qemu_plugin_tb *));
void qemu_plugin_register_vcpu_tb_exec_cb(struct qemu_plugin_tb *block, void (*callback)(unsigned, void *), int flags,
                                          void *user);
void qemu_plugin_register_vcpu_syscall_cb(uint64_t id, on_system_call_type *callback);
size_t qemu_plugin_tb_n_insns(const struct qemu_plugin_tb *block);
uint64_t qemu_plugin_tb_vaddr(const struct qemu_plugin_tb *block);

const int qemu_plugin_version = 1;

enum { GETPPID = 173, MARKS_IN_A_FRAME = 4 };

static unsigned marks;

static void on_block(unsigned cpu, void *block)
{
    (void)cpu;
    if (marks % MARKS_IN_A_FRAME)
        fwrite_unlocked(&block, sizeof block, 1, stderr);
}

static void on_translation(uint64_t id, struct qemu_plugin_tb *block)
{
    const uintptr_t word = qemu_plugin_tb_vaddr(block) << 16 | qemu_plugin_tb_n_insns(block);

    (void)id;
    qemu_plugin_register_vcpu_tb_exec_cb(block, on_block, 0, (void *)word); /* NOLINT(performance-no-int-to-ptr) */
}

static void on_system_call(uint64_t id, unsigned cpu, int64_t number, uint64_t a, uint64_t b, uint64_t c, uint64_t d,
                           uint64_t e, uint64_t f, uint64_t g, uint64_t h)
{
    const uint64_t mark = 0;

    (void)id, (void)cpu, (void)a, (void)b, (void)c, (void)d, (void)e, (void)f, (void)g, (void)h;
    if (number != GETPPID)
        return;
    marks++;
    fwrite(&mark, sizeof mark, 1, stderr);
    fflush(stderr);
}

int qemu_plugin_install(uint64_t id, const void *information, int argc, char **argv)
{
    static char buffer[1 << 16];

    (void)information, (void)argc, (void)argv;
    setvbuf(stderr, buffer, _IOFBF, sizeof buffer);
    qemu_plugin_register_vcpu_tb_trans_cb(id, on_translation);
    qemu_plugin_register_vcpu_syscall_cb(id, on_system_call);
    return 0;
}
