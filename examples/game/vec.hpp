// A position or a velocity, in cells. Cell (x, y) covers x to x + 1 and y to y + 1.
#pragma once

#include <cmath>

#include "gridwave.h"

struct Vec {
    float x = 0, y = 0;
};

inline Vec operator+(Vec a, Vec b) { return {a.x + b.x, a.y + b.y}; }
inline Vec operator-(Vec a, Vec b) { return {a.x - b.x, a.y - b.y}; }
inline Vec operator*(Vec a, float factor) { return {a.x * factor, a.y * factor}; }
inline float length(Vec a) { return std::sqrt(a.x * a.x + a.y * a.y); }
inline Vec normalized(Vec a) { return length(a) > 0 ? a * (1 / length(a)) : Vec{1, 0}; }

inline gw_point cell_of(Vec a) { return {int(std::floor(a.x)), int(std::floor(a.y))}; }
inline Vec corner_of(gw_point cell) { return {float(cell.x), float(cell.y)}; }
inline Vec centre_of(gw_point cell) { return corner_of(cell) + Vec{0.5f, 0.5f}; }

// A flow field's direction as a vector of length 1, or 0 where it has none.
inline Vec heading(uint8_t direction) {
    constexpr float D = 0.70710678f;
    constexpr Vec HEADINGS[8] = {{1, 0}, {D, D}, {0, 1}, {-D, D}, {-1, 0}, {-D, -D}, {0, -1}, {D, -D}};
    return direction == GW_NO_DIRECTION ? Vec{} : HEADINGS[direction];
}
