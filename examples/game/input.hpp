// What the mouse does.
#pragma once

#include <SDL.h>

#include "world.hpp"

// The left button moves the goal. The right paints walls, or mud with Shift, or floor with Ctrl.
class Input {
public:
    void apply(World &world, const SDL_Event &event);

private:
    // Taken from events, because SDL_GetModState runs ahead of those still in the queue.
    Uint16 keys = KMOD_NONE;
};
