// What the player sees.
#pragma once

#include <SDL.h>

#include "world.hpp"

constexpr int CELL_PIXELS = 10;
constexpr int VIEW_WIDTH = MAP_WIDTH * CELL_PIXELS, VIEW_HEIGHT = (MAP_HEIGHT + 8) * CELL_PIXELS;
// The view is drawn this many times too large and then shrunk, which smooths its edges.
constexpr int OVERSAMPLING = 2;

constexpr SDL_Color UNIT_COLOR = {255, 214, 92, 255}, GIANT_COLOR = {255, 92, 138, 255};

// Draws the world, and a legend below it.
void draw(SDL_Renderer *renderer, const World &world);
