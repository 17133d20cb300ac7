/* Real time, which needs no window, and the time of a window's frames. */
#pragma once

/* Seconds from an arbitrary start; never goes back. */
double clock_now(void);

typedef struct {
    double time;        /* seconds from the first frame's start to this one's */
    double delta_time;  /* seconds that the last frame took */
    double step;        /* what every frame counts as; negative for real time */
    double frame_start; /* on the real clock */
} FrameClock;

FrameClock frame_clock_start(void);

/* Starts the next frame. */
void frame_clock_advance(FrameClock *clock);
