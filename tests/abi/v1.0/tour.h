#ifndef TOUR_H
#define TOUR_H

#include <stdint.h>

// Calls every export, on maps with sides of `side` cells, an odd number from 31, and exits if an answer is wrong.
void tour(int32_t side);

#endif
