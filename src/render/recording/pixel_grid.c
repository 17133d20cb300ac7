#include "render/recording/pixel_grid.h"

#include "render/recording/calls.h"
#include "render/recording/record_text.h"

static bool is_whole_point(Point point) {
    return point.x == snapped(point.x) && point.y == snapped(point.y);
}

static bool is_whole_rect(Rect rect) {
    return is_whole_point((Point){rect.left, rect.top}) && is_whole_point((Point){rect.right, rect.bottom});
}

static bool are_whole_points(const Point *points, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!is_whole_point(points[i]))
            return false;
    return true;
}

static bool is_whole_placing(Rect box, float rotation, Point scale) {
    return is_whole_rect(box) && rotation == 0 && is_whole_point(scale);
}

/* A nine-slice with no room for its borders would shrink them by a fraction. */
static bool has_room_for_borders(const Sprite *sprite) {
    Rect box = sprite->box, slice = sprite->slice;
    return slice.left + slice.right <= box.right - box.left &&
           slice.top + slice.bottom <= box.bottom - box.top;
}

static bool is_text_on_grid(const TextCall *call) {
    enum { SNAPPING_KEYS = PAINT_BIT(opacity) | PAINT_BIT(z) | PAINT_BIT(reveal) };
    return is_whole_point(call->at) && !(call->paint.given & ~SNAPPING_KEYS) && !call->has_motions;
}

static bool is_call_on_grid(CallKind kind, const void *arguments) {
    const FlatBoxCall *flat = arguments;
    const RectCall *rect = arguments;
    const SpritesCall *sprites = arguments;
    const ImagesCall *images = arguments;
    const RecordingCall *inner = arguments;
    switch (kind) {
    case CALL_PUSH:
    case CALL_POP:
    case CALL_FADE:
    case CALL_BLEND: return true;
    case CALL_TRANSLATE: return is_whole_point(*(const Point *)arguments);
    case CALL_CLIP: return is_whole_rect(*(const Rect *)arguments);
    case CALL_FLAT_BOX: return is_whole_point(flat->at) && is_whole_rect(flat->box);
    case CALL_RECT:
        return !rect->paint.smooth && is_whole_point(rect->at) &&
               is_whole_placing(rect->box, rect->rotation, rect->scale);
    case CALL_SPRITES:
        return !sprites->sprite.smooth && are_whole_points(sprites->places, sprites->count) &&
               is_whole_placing(sprites->sprite.box, sprites->sprite.rotation, sprites->sprite.scale) &&
               (!sprites->sprite.is_sliced || has_room_for_borders(&sprites->sprite));
    case CALL_IMAGES: return are_whole_points(images->places, images->count);
    case CALL_TEXT: return is_text_on_grid(arguments);
    case CALL_RECORDING: return is_whole_point(inner->at) && recording_is_on_grid(inner->recording);
    default: return false;
    }
}

bool recording_is_on_grid(Recording *recording) {
    if (recording->grid == GRID_UNKNOWN) {
        const CallHead *head = recording->calls.items;
        size_t at = 0;
        while (at < recording->calls.count && is_call_on_grid(head[at].kind, head + at + 1))
            at += head[at].length;
        recording->grid = at == recording->calls.count ? GRID_ON : GRID_OFF;
    }
    return recording->grid == GRID_ON;
}
