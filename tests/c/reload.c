// Hot reload: reload LIBRARY MODULE, where the module is tour.c linked to the library.
// The workers outlive each dlclose, because a live thread's thread-local destructors are what pin a library.

#define _GNU_SOURCE
#include "expect.h"

#include <gridwave.h>

#include <dlfcn.h>
#include <pthread.h>
#include <string.h>

enum { WORKERS = 4, ROUNDS = 3 };

static pthread_barrier_t loaded, used;
static __typeof__(gw_find_path) *find_path;
static void (*tour)(int32_t side);

static void use_library(void) {
    const uint8_t maze[] = {0, 1, 0, 0, 0, 0};
    gw_point path[5];
    gw_result result;
    EXPECT(find_path(maze, 3, 2, 0, NULL, 0, 0, 2, 0, path, 5, &result) == GW_OK && result.cost == 4);
    tour(31);
}

static void *work(void *unused) {
    for (int round = 0; round < ROUNDS; round++) {
        pthread_barrier_wait(&loaded);
        use_library();
        pthread_barrier_wait(&used);
    }
    pthread_barrier_wait(&loaded);
    return unused;
}

static int library_is_mapped(void) {
    FILE *maps = fopen("/proc/self/maps", "r");
    EXPECT(maps);
    char line[8192];
    int found = 0;
    while (fgets(line, sizeof line, maps)) found |= strstr(line, "libgridwave") != NULL;
    fclose(maps);
    return found;
}

int main(int argc, char **argv) {
    EXPECT(argc == 3 && !library_is_mapped());
    EXPECT(pthread_barrier_init(&loaded, NULL, WORKERS + 1) == 0);
    EXPECT(pthread_barrier_init(&used, NULL, WORKERS + 1) == 0);
    pthread_t workers[WORKERS];
    for (int i = 0; i < WORKERS; i++) EXPECT(pthread_create(&workers[i], NULL, work, NULL) == 0);

    for (int round = 0; round < ROUNDS; round++) {
        void *library = dlopen(argv[1], RTLD_NOW), *module = dlopen(argv[2], RTLD_NOW);
        EXPECT(library && module && library_is_mapped());
        *(void **)&find_path = dlsym(library, "gw_find_path");
        *(void **)&tour = dlsym(module, "tour");
        EXPECT(find_path && tour);
        pthread_barrier_wait(&loaded);
        use_library();
        pthread_barrier_wait(&used);
        EXPECT(dlclose(module) == 0 && dlclose(library) == 0);
        EXPECT(!library_is_mapped());
    }
    pthread_barrier_wait(&loaded);
    for (int i = 0; i < WORKERS; i++) EXPECT(pthread_join(workers[i], NULL) == 0);
    return 0;
}
