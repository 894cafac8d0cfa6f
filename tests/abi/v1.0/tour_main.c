#include "tour.h"

int main(void) {
    tour(67); // rows end just past a 64-bit word
    return 0;
}
