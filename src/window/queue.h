/* A window's unread events. */
#pragma once

#include "window/event.h"

#include <stddef.h>

enum { EVENT_QUEUE_SIZE = 16384 };

/* A zeroed one is empty. It owns its events' texts. */
typedef struct {
    size_t first, end;
    char *last_text; /* of the event that was taken last */
    Event items[EVENT_QUEUE_SIZE];
} EventQueue;

/* Adds an event for the caller to fill in. A full queue, which nobody is reading, first drops its older half
 * but for the last event of each key, button, axis and state, so that nothing seems held for ever. */
Event *queue_add(EventQueue *queue, EventType type);

/* The newest event; NULL if the queue is empty. */
Event *queue_newest(EventQueue *queue);

/* Takes the oldest event, whose text lasts until the next call; false if there is none. */
bool queue_take(EventQueue *queue, Event *event);

void queue_free(EventQueue *queue);
