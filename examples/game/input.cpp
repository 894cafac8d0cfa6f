#include "input.hpp"

#include "view.hpp"

void Input::apply(World &world, const SDL_Event &event) {
    if (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP) keys = event.key.keysym.mod;

    Uint32 buttons;
    Vec to, moved;
    if (event.type == SDL_MOUSEBUTTONDOWN) {
        buttons = SDL_BUTTON(event.button.button);
        to = corner_of({event.button.x, event.button.y});
    } else if (event.type == SDL_MOUSEMOTION) {
        buttons = event.motion.state;
        to = corner_of({event.motion.x, event.motion.y});
        moved = corner_of({event.motion.xrel, event.motion.yrel});
    } else {
        return;
    }
    if (buttons & SDL_BUTTON_LMASK) world.move_goal(cell_of(to * (1.0f / CELL_PIXELS)));
    if (buttons & SDL_BUTTON_RMASK) {
        const Terrain terrain = keys & KMOD_SHIFT ? MUD : keys & KMOD_CTRL ? FLOOR : WALL;
        // Paint the whole stroke, so that a fast one leaves no gaps.
        for (float back = 0; back <= length(moved); back += CELL_PIXELS) {
            world.paint(cell_of((to - normalized(moved) * back) * (1.0f / CELL_PIXELS)), terrain);
        }
    }
}
