/* Finds the part of a large text that can be seen. */
#include "render/text/text_job.h"

/* The cull rectangle moves in steps of this many texels, so that scrolling keeps finding cached quads. */
#define CULL_STEP 128.0f
/* This holds the largest target at any angle, and keeps quads within 16 bits of the rectangle's corner. */
#define WIDEST_CULL_RECT 30000.0f

/* Wider effects, composited in main memory, would mostly be painted out of sight. */
#define WIDEST_UNCULLED_EFFECT 256.0f
/* A text that reaches further than this many texels from its origin is culled. */
#define MOST_UNCULLED_TEXELS 2048.0f

/* The layout's box, and the lines and runs that spill out of one too small for them. */
static Rect layout_extent(const Layout *layout) {
    Rect extent = layout->is_vertical ? rect_in_vertical_line(layout->box) : layout->box;
    for (const Line *line = layout->lines; line < layout->lines + layout->line_count; line++) {
        extent.top = min_float(extent.top, min_float(line->y, line->baseline));
        extent.bottom = max_float(extent.bottom, max_float(line->y + line->height, line->baseline));
    }
    for (const Run *run = layout->runs; run < layout->runs + layout->run_count; run++) {
        float last =
            run->glyph_count ? run->x + layout->glyphs[run->first_glyph + run->glyph_count - 1].x : run->x;
        extent.left = min_float(extent.left, min_float(run->x, last));
        extent.right = max_float(extent.right, max_float(run->x + run->width, last));
    }
    return layout_rect(layout, extent);
}

static uint32_t lines_above(const Layout *layout, float y) {
    uint32_t low = 0, high = layout->line_count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (layout->lines[middle].baseline < y)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static float step_down(float texels) {
    return floorf(texels / CULL_STEP) * CULL_STEP;
}

static Rect whole_view(const TextJob *job) {
    Transform inverse;
    Rect seen = transform_invert(&job->placement.transform, &inverse)
                    ? transform_bounds(&inverse, job->renderer->stack.top.visible)
                    : (Rect){0};
    return (Rect){step_down(seen.left), step_down(seen.top), -step_down(-seen.right),
                  -step_down(-seen.bottom)};
}

Rect job_view(const TextJob *job) {
    Rect view = whole_view(job);
    Point middle = {step_down((view.left + view.right) / 2), step_down((view.top + view.bottom) / 2)};
    return rect_intersection(
        view, rect_grown((Rect){middle.x, middle.y, middle.x, middle.y}, WIDEST_CULL_RECT / 2));
}

static NEVER_INLINE void cull_to_view(TextJob *job) {
    BuildOptions *options = &job->options;
    const Layout *layout = options->layout;
    options->cull = job_view(job);
    /* A callback may move a character from anywhere. */
    if (!job->request->motions) {
        /* In perspective, the view may reach much further than the cull rectangle can. */
        Rect seen = layout->is_vertical ? rect_in_vertical_line(whole_view(job)) : whole_view(job);
        float margin = ink_margin(job, layout->largest_size);
        options->first_line = lines_above(layout, seen.top / options->scale - margin);
        options->end_line = lines_above(layout, seen.bottom / options->scale + margin);
    }
    options->is_culled = true;
}

bool job_cull(TextJob *job, bool always) {
    const Layout *layout = job->options.layout;
    if (!always && job->request->content.length < LONG_TEXT_BYTES) {
        const float most = MOST_UNCULLED_TEXELS, scale = job->placement.scale;
        Rect extent = rect_grown(layout_extent(layout), ink_margin(job, layout->largest_size));
        if (!job->request->motions &&
            !rect_overlaps(job->renderer->stack.top.visible, transform_bounds(&job->transform, extent)))
            return false;
        if (rect_contains((Rect){-most, -most, most, most}, rect_scaled(extent, scale)) &&
            !(job->composites && job->effects_margin * scale > WIDEST_UNCULLED_EFFECT))
            return true;
    }
    cull_to_view(job);
    return true;
}
