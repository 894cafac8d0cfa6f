// Stands in for Windows' bcryptprimitives.dll. The tests need no real randomness.

#include <stddef.h>
#include <string.h>

int ProcessPrng(void *bytes, size_t size) {
    memset(bytes, 7, size);
    return 1;
}
