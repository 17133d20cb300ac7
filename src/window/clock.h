/* Real time, which needs no window. */
#pragma once

/* Seconds from an arbitrary start; never goes back. */
double clock_now(void);

/* A signal cuts it short, so that Ctrl-C is seen at once. */
void clock_sleep(double seconds);
