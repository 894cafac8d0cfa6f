// Runs every export on a 64 KB fiber, as an engine's job system would, and prints how much of it was used.

#define _DEFAULT_SOURCE
#include "expect.h"
#include "tour.h"

#include <string.h>
#include <sys/mman.h>
#include <ucontext.h>

enum { STACK = 64 << 10, GUARD = 1 << 20, PAINT = 0xA5 };

static int finished;

static void job(void) {
    tour(301); // large enough that recursion over a path or a region would overflow
    finished = 1;
}

int main(void) {
    unsigned char *guard = mmap(NULL, GUARD + STACK, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    EXPECT(guard != MAP_FAILED);
    unsigned char *stack = guard + GUARD;
    EXPECT(mprotect(stack, STACK, PROT_READ | PROT_WRITE) == 0);
    memset(stack, PAINT, STACK);

    ucontext_t scheduler, fiber;
    EXPECT(getcontext(&fiber) == 0);
    fiber.uc_stack.ss_sp = stack;
    fiber.uc_stack.ss_size = STACK;
    fiber.uc_link = &scheduler;
    makecontext(&fiber, job, 0);
    EXPECT(swapcontext(&scheduler, &fiber) == 0 && finished);

    int untouched = 0;
    while (stack[untouched] == PAINT) untouched++;
    printf("%d bytes of stack used\n", STACK - untouched);
    return 0;
}
