#include "gl/runs.h"

enum { CELL_SIZE = 8, LOOK_BACK = 64 };

/* A solid can use the white corner of any page. */
ALWAYS_INLINE bool can_share(uint32_t texture_key, const Quad *quad) {
    return quad->tag & QUAD_SOLID ? !(texture_key & QUAD_CANVAS) : texture_key == texture_key_of(quad);
}

static int cell_at(float coordinate, int cell_count) {
    return (int)clamp_float(coordinate / CELL_SIZE, 0, (float)(cell_count - 1));
}

static bool assign(Runs *runs, const Quad *quad, Rect bounds, int columns, int rows, Error *error) {
    int left = cell_at(bounds.left, columns), right = cell_at(bounds.right, columns);
    int top = cell_at(bounds.top, rows), bottom = cell_at(bounds.bottom, rows);
    uint32_t count = (uint32_t)runs->runs.count, run = count > LOOK_BACK ? count - LOOK_BACK : 0;
    for (int row = top; row <= bottom; row++)
        for (int column = left; column <= right; column++)
            if (runs->cells.items[row * columns + column] > run)
                run = runs->cells.items[row * columns + column];
    while (run < count && !can_share(runs->runs.items[run].texture_key, quad))
        run++;
    if (run == count && !vec_push(&runs->runs, error, (TextureRun){.texture_key = texture_key_of(quad)}))
        return false;
    for (int row = top; row <= bottom; row++)
        for (int column = left; column <= right; column++)
            runs->cells.items[row * columns + column] = run;
    runs->runs.items[run].count++;
    return vec_push(&runs->run_of_quad, error, run);
}

bool runs_find(Runs *runs, const Quad *quads, size_t count, const Texel *table, Surface surface,
               Error *error) {
    runs->runs.count = runs->order.count = runs->run_of_quad.count = 0;
    size_t first = 0;
    while (first + 1 < count && quads[first].tag & QUAD_SOLID)
        first++;
    uint32_t texture_key = texture_key_of(&quads[first]);
    size_t sharing = 0;
    while (sharing < count && can_share(texture_key, &quads[sharing]))
        sharing++;
    if (sharing == count)
        return vec_push(&runs->runs, error, (TextureRun){texture_key, 0, (uint32_t)count});

    int columns = surface.width / CELL_SIZE + 1, rows = surface.height / CELL_SIZE + 1;
    size_t cell_count = (size_t)columns * (size_t)rows;
    if (!vec_reserve(&runs->cells, cell_count, error) || !vec_reserve(&runs->order, count, error))
        return false;
    memset(runs->cells.items, 0, cell_count * sizeof *runs->cells.items);
    for (size_t i = 0; i < count; i++)
        if (!assign(runs, &quads[i], quad_device_bounds(&quads[i], table), columns, rows, error))
            return false;
    for (size_t i = 0; i < runs->runs.count; i++) {
        TextureRun *run = &runs->runs.items[i];
        run->first = (uint32_t)runs->order.count;
        runs->order.count += run->count;
        run->count = 0;
    }
    for (uint32_t i = 0; i < count; i++) {
        TextureRun *run = &runs->runs.items[runs->run_of_quad.items[i]];
        runs->order.items[run->first + run->count++] = i;
    }
    return true;
}

void runs_free(Runs *runs) {
    vec_free(&runs->runs);
    vec_free(&runs->order);
    vec_free(&runs->run_of_quad);
    vec_free(&runs->cells);
}
