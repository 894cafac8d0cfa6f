// Calls both gridwave and neighbour.rs.

#include <gridwave.h>
#include <stdbool.h>

bool neighbour_catches_a_panic(void);

int main(void) {
    return neighbour_catches_a_panic() && gw_version() == GW_VERSION ? 0 : 1;
}
