/* Where a variable font stands on its axes. What the script leaves open is chosen as CSS chooses it. */
#include "font/outline/face_internal.h"

#include FT_MULTIPLE_MASTERS_H

#include <stdio.h>
#include <string.h>

enum { REGULAR_WEIGHT = 400, NORMAL_WIDTH = 100, LARGEST_OPTICAL_SIZE = 1024 };

/* In degrees, anticlockwise: what CSS asks of a slant axis for italic. */
#define ITALIC_ANGLE (-14.0f)

bool settings_put(Settings *settings, hb_tag_t tag, float value) {
    unsigned at = 0;
    while (at < settings->count && settings->items[at].tag < tag)
        at++;
    if (at == settings->count || settings->items[at].tag != tag) {
        if (settings->count == MAX_FONT_SETTINGS)
            return false;
        memmove(&settings->items[at + 1], &settings->items[at],
                (settings->count++ - at) * sizeof *settings->items);
    }
    settings->items[at] = (hb_variation_t){tag, value};
    return true;
}

/* NULL if the script does not name the axis. */
static const float *named_value(const Face *face, hb_tag_t tag) {
    const Settings *variations = &face->options.variations;
    for (unsigned i = 0; i < variations->count; i++)
        if (variations->items[i].tag == tag)
            return &variations->items[i].value;
    return NULL;
}

static unsigned axis_count(const FT_MM_Var *master) {
    return !master ? 0 : master->num_axis < MAX_FONT_SETTINGS ? master->num_axis : MAX_FONT_SETTINGS;
}

static bool fail_axis(const FT_MM_Var *master, hb_tag_t tag, Error *error) {
    char name[5] = {0}, names[MAX_FONT_SETTINGS * 6] = "none";
    for (size_t i = 0; i < axis_count(master); i++) {
        hb_tag_to_string((hb_tag_t)master->axis[i].tag, name);
        size_t used = i ? strlen(names) : 0;
        snprintf(names + used, sizeof names - used, "%s%s", i ? ", " : "", name);
    }
    hb_tag_to_string(tag, name);
    return FAIL(error, "the font has no variation axis '%s' (it has %s)", name, names);
}

/* `master` is NULL for a font with no axes. */
static bool has_named_axes(const Face *face, const FT_MM_Var *master, Error *error) {
    for (unsigned i = 0; i < face->options.variations.count; i++) {
        hb_tag_t tag = face->options.variations.items[i].tag;
        unsigned axis = 0;
        while (axis < axis_count(master) && master->axis[axis].tag != tag)
            axis++;
        if (axis == axis_count(master))
            return fail_axis(master, tag, error);
    }
    return true;
}

static float from_fixed(FT_Fixed value) {
    return (float)value / 65536;
}

/* The regular style's value. Older fonts count weight and width on scales of their own, and keep their
 * default. */
static float regular_value(const Face *face, const FT_Var_Axis *axis) {
    float least = from_fixed(axis->minimum), most = from_fixed(axis->maximum);
    if (axis->tag == HB_OT_TAG_VAR_AXIS_WEIGHT && most >= 100)
        return face->options.weight > 0 ? face->options.weight : REGULAR_WEIGHT;
    if (axis->tag == HB_OT_TAG_VAR_AXIS_WIDTH && least >= 10)
        return NORMAL_WIDTH;
    return from_fixed(axis->def);
}

static float choose_value(const Face *face, const FT_MM_Var *master, unsigned axis) {
    const float *named = named_value(face, (hb_tag_t)master->axis[axis].tag);
    unsigned instance = (unsigned)(face->options.index >> 16);
    if (named)
        return *named;
    if (master->axis[axis].tag == HB_OT_TAG_VAR_AXIS_OPTICAL_SIZE && face->optical_size > 0)
        return face->optical_size;
    if (instance && instance <= master->num_namedstyles)
        return from_fixed(master->namedstyle[instance - 1].coords[axis]);
    return regular_value(face, &master->axis[axis]);
}

/* FreeType names the file's default instance, which is often "Thin". */
static void name_style(Face *face, const FT_MM_Var *master, const FT_Fixed *values) {
    hb_face_t *tables = hb_font_get_face(face->source.shaper);
    for (unsigned i = 0; i < master->num_namedstyles; i++) {
        const FT_Var_Named_Style *style = &master->namedstyle[i];
        unsigned axis = 0, size = sizeof face->style_name;
        while (axis < axis_count(master) && (style->coords[axis] == values[axis] ||
                                             master->axis[axis].tag == HB_OT_TAG_VAR_AXIS_OPTICAL_SIZE))
            axis++;
        if (axis == axis_count(master) &&
            hb_ot_name_get_utf8(tables, style->strid, HB_LANGUAGE_INVALID, &size, face->style_name)) {
            face->source.style = face->style_name;
            return;
        }
    }
}

static bool set_coordinates(Face *face, const FT_MM_Var *master, Error *error) {
    Source *source = &face->source;
    FT_Fixed fixed[MAX_FONT_SETTINGS];
    float values[MAX_FONT_SETTINGS];
    unsigned count = axis_count(master), kept;
    bool is_default = !(face->options.index >> 16);
    for (unsigned i = 0; i < count; i++) {
        const FT_Var_Axis *axis = &master->axis[i];
        float least = from_fixed(axis->minimum), most = from_fixed(axis->maximum);
        values[i] = clamp_float(choose_value(face, master, i), least, most);
        fixed[i] = (FT_Fixed)fmin(values[i] * 65536.0, (double)axis->maximum);
        is_default &= fixed[i] == axis->def;
        if (axis->tag == HB_OT_TAG_VAR_AXIS_OPTICAL_SIZE && most > max_float(least, 1) &&
            !named_value(face, HB_OT_TAG_VAR_AXIS_OPTICAL_SIZE)) {
            source->least_optical_size = clamp_float(least, 1, LARGEST_OPTICAL_SIZE);
            source->most_optical_size = min_float(most, LARGEST_OPTICAL_SIZE);
        }
    }
    /* FreeType cannot load a CFF2 glyph between reading the axes and being given a place on them. */
    if (FT_Set_Var_Design_Coordinates(face->freetype, count, fixed) != 0)
        return FAIL(error, "the font's variations are damaged");
    if (is_default)
        return true;
    hb_font_set_var_coords_design(source->shaper, values, count);
    hb_font_get_var_coords_design(source->shaper, &kept);
    name_style(face, master, fixed);
    return kept == count || FAIL_MEMORY(error);
}

bool face_apply_variations(Face *face, Error *error) {
    FT_MM_Var *master;
    if (!FT_HAS_MULTIPLE_MASTERS(face->freetype) || FT_Get_MM_Var(face->freetype, &master) != 0)
        return has_named_axes(face, NULL, error);
    bool ok = has_named_axes(face, master, error) && set_coordinates(face, master, error);
    FT_Done_MM_Var(face->store->freetype, master);
    return ok;
}

static bool find_axis(const Face *face, hb_tag_t tag, hb_ot_var_axis_info_t *axis) {
    return hb_ot_var_find_axis_info(hb_font_get_face(face->source.shaper), tag, axis);
}

/* The weight that the script names is that of its regular text, so bold still moves on from there. */
static bool choose_bold(const Face *face, Settings *variations) {
    enum { BOLD = 700, STEP = 300, LEAST_STEP = 100 };
    hb_ot_var_axis_info_t axis;
    if (!find_axis(face, HB_OT_TAG_VAR_AXIS_WEIGHT, &axis))
        return false;
    float weight = source_axis_value(&face->source, &axis);
    float wanted = min_float(max_float(weight + STEP, BOLD), axis.max_value);
    return wanted >= weight + LEAST_STEP && settings_put(variations, axis.tag, wanted);
}

/* Whether the axis leans the face: already, or once it is moved towards `wanted`. */
static bool lean_along(const Face *face, hb_tag_t tag, float wanted, Settings *variations) {
    hb_ot_var_axis_info_t axis;
    if (!find_axis(face, tag, &axis))
        return false;
    float reached = clamp_float(wanted, axis.min_value, axis.max_value);
    return source_axis_value(&face->source, &axis) * wanted > 0 ||
           (!named_value(face, tag) && reached * wanted > 0 && settings_put(variations, tag, reached));
}

static bool choose_italic(const Face *face, Settings *variations) {
    return face->freetype->style_flags & FT_STYLE_FLAG_ITALIC ||
           lean_along(face, HB_OT_TAG_VAR_AXIS_ITALIC, 1, variations) ||
           lean_along(face, HB_OT_TAG_VAR_AXIS_SLANT, ITALIC_ANGLE, variations);
}

void face_choose_style_axes(const Face *face, bool *bold, bool *italic, Settings *variations) {
    *bold = *bold && !choose_bold(face, variations);
    *italic = *italic && !choose_italic(face, variations);
}
