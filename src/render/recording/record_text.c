#include "render/recording/record_text.h"

#include "render/recording/calls.h"

/* The layout cache may have no room for a text of this many bytes. */
enum { LONG_RECORDED_TEXT = 1024 };

static Content content_of(const TextCall *call) {
    Content content = call->content;
    const Span *spans = (const Span *)(call + 1);
    content.spans = content.span_count ? spans : NULL;
    content.text = (const char *)(spans + content.span_count);
    return content;
}

/* From the start of the call. */
static size_t motions_offset(const Content *content) {
    return sizeof(TextCall) + (content_size(content) + 7) / 8 * 8;
}

static void release_text_call(void *arguments) {
    TextCall *call = arguments;
    Content content = content_of(call);
    content_release(&content);
    font_release(call->font);
    if (call->laid_out)
        text_free(call->laid_out);
    free(call->laid_out);
}

static bool ink_is_animated(const Ink *ink) {
    return ink->wave != 0 || ink->shake != 0 || ink->rainbow != 0;
}

static bool follows_clock(const TextRequest *request) {
    bool is_animated = ink_is_animated(&request->paint->ink);
    for (uint32_t i = 0; i < request->content.span_count; i++)
        is_animated |= ink_is_animated(&request->content.spans[i].ink);
    return is_animated && isnan(request->paint->time);
}

bool record_text(Renderer *renderer, float x, float y, const TextRequest *request, Error *error) {
    static const LayoutStyle default_style;
    const Content *content = &request->content;
    const LayoutStyle *style = request->retained ? &request->retained->used_style : request->style;
    size_t offset = motions_offset(content), motions_size = request->motion_count * sizeof(CharacterMotion);
    TextCall *call = record_call(renderer, CALL_TEXT, offset + motions_size, release_text_call, error);
    if (!call)
        return false;
    call->at = (Point){x, y};
    call->font = font_retain(request->font);
    call->laid_out = NULL;
    call->content = *content;
    call->motion_count = request->motion_count;
    call->has_motions = request->motions;
    call->has_style = style && !same_bytes(style, &default_style, sizeof *style);
    if (call->has_style)
        call->style = *style;
    call->paint = *request->paint;
    if (content_size(content))
        memcpy(call + 1, content_bytes(content), content_size(content));
    content_retain(content);
    if (motions_size)
        memcpy((char *)call + offset, request->motions, motions_size);
    record_traits(renderer, (follows_clock(request) ? RECORDING_UNCACHEABLE : 0) |
                                (request->motions ? RECORDING_CALLBACK_RESULTS : 0));
    return true;
}

static bool lay_out(TextCall *call, const TextRequest *request, Error *error) {
    if (!call->laid_out && !(call->laid_out = allocate(1, sizeof(Text), error)))
        return false;
    return call->laid_out->font || text_set(call->laid_out, request->layouter, &request->content, call->font,
                                            call->has_style ? &call->style : &(LayoutStyle){0}, error);
}

bool text_call_request(TextCall *call, const Playback *playback, TextRequest *request, TextPaint *paint,
                       Error *error) {
    Content content = content_of(call);
    *paint = call->paint;
    if (isnan(paint->time))
        paint->time = playback->time;
    *request = (TextRequest){
        .layouter = playback->layouter,
        .content = content,
        .font = call->font,
        .style = call->has_style ? &call->style : NULL,
        .paint = paint,
        .motions =
            call->has_motions ? (const CharacterMotion *)((char *)call + motions_offset(&content)) : NULL,
        .motion_count = call->motion_count};
    if (content.length < LONG_RECORDED_TEXT)
        return true;
    if (!lay_out(call, request, error))
        return false;
    request->retained = call->laid_out;
    request->path = playback->path;
    return true;
}
