#include "render/text/motion.h"

#define WAVES_A_SECOND 1.0f
#define SHAKES_A_SECOND 24.0f
#define CHARACTERS_A_RAINBOW 14.0f

/* The cosine and sine of each character's share of a wave. */
enum { CHARACTERS_A_WAVE = 10 };
static const Point wave_steps[CHARACTERS_A_WAVE] = {
    {1, 0},
    {0.80901699f, 0.58778525f},
    {0.30901699f, 0.95105652f},
    {-0.30901699f, 0.95105652f},
    {-0.80901699f, 0.58778525f},
    {-1, 0},
    {-0.80901699f, -0.58778525f},
    {-0.30901699f, -0.95105652f},
    {0.30901699f, -0.95105652f},
    {0.80901699f, -0.58778525f},
};

static float fraction_of(float value) {
    return value - floorf(value);
}

/* In -1..1, and the same for the same bits. */
static float jitter(uint64_t bits) {
    return (float)(bits & 0xFFFF) / 0x8000 - 1;
}

static uint8_t hue_channel(float hue) {
    return (uint8_t)(clamp_float(fabsf(fraction_of(hue) * 6 - 3) - 1, 0.25f, 1) * 255);
}

InkAnimation ink_animation(const TextRequest *request, const Ink *ink, bool is_vertical) {
    float time = request->paint->time, angle = 2 * PI_F * fraction_of(time * WAVES_A_SECOND);
    return (InkAnimation){request,
                          ink,
                          is_vertical,
                          ink->wave > 0 ? (Point){cosf(angle), sinf(angle)} : (Point){0, 0},
                          fraction_of(time * ink->rainbow),
                          (uint64_t)llrintf(time * SHAKES_A_SECOND)};
}

void motion_of(CharacterMotion *motion, const InkAnimation *animation, uint32_t index) {
    const TextRequest *request = animation->request;
    const TextPaint *paint = request->paint;
    const Ink *ink = animation->ink;
    if (index < request->motion_count)
        *motion = request->motions[index];
    float position = (float)index;
    if (ink->wave > 0)
        *(animation->is_vertical ? &motion->x : &motion->y) +=
            ink->wave * (animation->wave.x * wave_steps[index % CHARACTERS_A_WAVE].y -
                         animation->wave.y * wave_steps[index % CHARACTERS_A_WAVE].x);
    if (ink->shake > 0) {
        uint64_t bits = hash_word(hash_word(0, index + 1), animation->shake_count);
        motion->x += ink->shake * jitter(bits);
        motion->y += ink->shake * jitter(bits >> 16);
    }
    if (ink->rainbow != 0 && !motion->has_color) {
        float hue = position / CHARACTERS_A_RAINBOW - animation->hue_turns;
        motion->color =
            (Color){hue_channel(hue), hue_channel(hue + 2.0f / 3), hue_channel(hue + 1.0f / 3), ink->color.a};
        motion->has_color = true;
    }
    if (paint->fade_in > 0)
        motion->opacity *= clamp_float((paint->reveal - position) / paint->fade_in, 0, 1);
}
