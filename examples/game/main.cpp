// The window and the game loop. With --headless, it plays by itself with no display and saves the last frame.
#include <SDL.h>

#include <cstdio>
#include <stdexcept>
#include <string>

#include "input.hpp"
#include "view.hpp"
#include "world.hpp"

namespace {

constexpr int TICKS_A_SECOND = 60, HEADLESS_TICKS = 225;

void require(bool worked) {
    if (!worked) throw std::runtime_error(SDL_GetError());
}

class Screen {
public:
    Screen() {
        require(SDL_Init(SDL_INIT_VIDEO) == 0);
        require(SDL_CreateWindowAndRenderer(VIEW_WIDTH, VIEW_HEIGHT, 0, &window, &renderer) == 0);
        canvas = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_TARGET,
                                   VIEW_WIDTH * OVERSAMPLING, VIEW_HEIGHT * OVERSAMPLING);
        require(canvas != nullptr);
        SDL_SetTextureScaleMode(canvas, SDL_ScaleModeLinear);
    }
    ~Screen() { SDL_Quit(); }

    void render(const World &world) {
        SDL_SetRenderTarget(renderer, canvas);
        draw(renderer, world);
        SDL_SetRenderTarget(renderer, nullptr);
        SDL_RenderCopy(renderer, canvas, nullptr, nullptr);
    }

    void save(const char *file) {
        SDL_Surface *frame = SDL_CreateRGBSurfaceWithFormat(0, VIEW_WIDTH, VIEW_HEIGHT, 24, SDL_PIXELFORMAT_BGR24);
        const bool saved = frame != nullptr &&
                           SDL_RenderReadPixels(renderer, nullptr, SDL_PIXELFORMAT_BGR24, frame->pixels,
                                                frame->pitch) == 0 &&
                           SDL_SaveBMP(frame, file) == 0;
        SDL_FreeSurface(frame);
        require(saved);
    }

    SDL_Window *window = nullptr;
    SDL_Renderer *renderer = nullptr;

private:
    SDL_Texture *canvas = nullptr;
};

// Describes the last `ticks` ticks, and restarts the stopwatch.
std::string take_title(World &world, int ticks) {
    char title[100];
    std::snprintf(title, sizeof title, "gridwave: %.3f ms of pathfinding a frame, %d units arrived",
                  world.navigator.busy.count() / ticks, world.arrivals);
    world.navigator.busy = {};
    return title;
}

void play(World &world) {
    Screen screen;
    Input input;
    for (int tick = 0;; tick++) {
        const Uint64 due = SDL_GetTicks64() + 1000 / TICKS_A_SECOND;
        for (SDL_Event event; SDL_PollEvent(&event);) {
            if (event.type == SDL_QUIT || (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE)) return;
            input.apply(world, event);
        }
        world.tick();
        if (tick % 30 == 0) SDL_SetWindowTitle(screen.window, take_title(world, tick == 0 ? 1 : 30).c_str());
        screen.render(world);
        SDL_RenderPresent(screen.renderer);
        if (const Uint64 now = SDL_GetTicks64(); now < due) SDL_Delay(Uint32(due - now));
    }
}

void play_headless(World &world, const char *file) {
    SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "dummy", SDL_HINT_OVERRIDE);
    Screen screen;
    for (int tick = 0; tick < HEADLESS_TICKS; tick++) world.tick();
    screen.render(world);
    screen.save(file);
    std::puts(take_title(world, HEADLESS_TICKS).c_str());
}

}  // namespace

int main(int argc, char **argv) {
    const bool headless = argc == 3 && argv[1] == std::string("--headless");
    if (argc > 1 && !headless) {
        std::fputs("usage: game [--headless FRAME.bmp]\n", stderr);
        return 2;
    }
    try {
        World world(generate_terrain(MAP_SEED), FORT, GIANT_START);
        headless ? play_headless(world, argv[2]) : play(world);
    } catch (const std::exception &error) {
        std::fprintf(stderr, "game: %s\n", error.what());
        return 1;
    }
    return 0;
}
