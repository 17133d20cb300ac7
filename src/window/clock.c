#include "window/clock.h"

#include <SDL.h>

double clock_now(void) {
    return (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency();
}

FrameClock frame_clock_start(void) {
    return (FrameClock){.step = -1, .frame_start = clock_now()};
}

void frame_clock_advance(FrameClock *clock) {
    double now = clock_now();
    clock->delta_time = clock->step >= 0 ? clock->step : now - clock->frame_start;
    clock->time += clock->delta_time;
    clock->frame_start = now;
}
