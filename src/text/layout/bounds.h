/* What a layout covers when it is drawn. */
#pragma once

#include "text/layout/layout.h"

/* Whole pixels around every glyph, icon, line and highlight, with the effects of `ink` and of the spans.
 * Empty, at the box's top left, when nothing is drawn. */
bool layout_ink_bounds(const Layout *layout, const Content *content, const Font *font, const Ink *ink,
                       Rect *result, Error *error);
