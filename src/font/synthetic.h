/* Bold and italic made from a source of any kind. Emoji stay as they are. */
#pragma once

#include "font/source.h"

/* Uses a variable font's axes where it has them, and otherwise widens or slants the glyphs. The caller gets a
 * reference: to `plain` itself when there is nothing to change. */
Source *source_restyle(Source *plain, bool bold, bool italic, Error *error);
