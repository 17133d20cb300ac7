#include "window/queue.h"

#include <SDL.h>

/* The type that stands for both a press and its release, or for both a coming and a going. */
static EventType subject_of(EventType type) {
    switch (type) {
    case EVENT_KEY_UP: return EVENT_KEY_DOWN;
    case EVENT_MOUSE_UP: return EVENT_MOUSE_DOWN;
    case EVENT_CONTROLLER_UP: return EVENT_CONTROLLER_DOWN;
    case EVENT_CONTROLLER_REMOVED: return EVENT_CONTROLLER_ADDED;
    default: return type;
    }
}

static bool is_outdated(const Event *event, const Event *later, const Event *end) {
    for (; later < end; later++)
        if (subject_of(later->type) == subject_of(event->type) && later->control == event->control &&
            later->controller == event->controller)
            return true;
    return false;
}

static void make_room(EventQueue *queue) {
    Event *items = queue->items;
    size_t middle = EVENT_QUEUE_SIZE / 2, kept = queue->first;
    if (queue->first == 0) {
        kept = middle;
        for (size_t i = middle; i-- > 0;) {
            if (kept > middle / 2 && !is_outdated(&items[i], &items[kept], &items[middle]))
                items[--kept] = items[i];
            else
                SDL_free(items[i].text);
        }
    }
    queue->first = 0;
    queue->end -= kept;
    SDL_memmove(items, items + kept, queue->end * sizeof *items);
}

Event *queue_add(EventQueue *queue, EventType type) {
    if (queue->end == EVENT_QUEUE_SIZE)
        make_room(queue);
    SDL_Keymod held = SDL_GetModState();
    Event *event = &queue->items[queue->end++];
    *event = (Event){.type = type,
                     .modifiers = {held & KMOD_SHIFT, held & KMOD_CTRL, held & KMOD_ALT, held & KMOD_GUI}};
    return event;
}

Event *queue_newest(EventQueue *queue) {
    return queue->end ? &queue->items[queue->end - 1] : NULL;
}

bool queue_take(EventQueue *queue, Event *event) {
    SDL_free(queue->last_text);
    queue->last_text = NULL;
    if (!queue->end)
        return false;
    *event = queue->items[queue->first++];
    queue->last_text = event->text;
    /* Starting over when it is empty leaves most of its memory untouched. */
    if (queue->first == queue->end)
        queue->first = queue->end = 0;
    return true;
}

void queue_free(EventQueue *queue) {
    for (Event event; queue_take(queue, &event);) {
    }
}
