/* Ruby: readings in small text beside their bases. */
#pragma once

#include "text/layout/draft.h"

/* Shapes the readings of the draft's paragraph, which is shaped, and fills in its `rubies`. */
bool shape_readings(Draft *draft, Error *error);

/* Adds the readings and dots of the draft's last line, which is otherwise finished but not yet stacked, and
 * makes it tall enough for them. */
bool annotate_line(Draft *draft, Place start, Error *error);
