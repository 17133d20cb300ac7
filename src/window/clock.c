#include "window/clock.h"

#include <SDL.h>
#include <time.h>

double clock_now(void) {
    return (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency();
}

void clock_sleep(double seconds) {
#ifdef _WIN32
    SDL_Delay((Uint32)(seconds * 1e3));
#else
    time_t whole = (time_t)seconds;
    nanosleep(&(struct timespec){whole, (long)((seconds - (double)whole) * 1e9)}, NULL);
#endif
}
