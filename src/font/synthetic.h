/* Bold and italic made from a source of any kind. Emoji stay as they are. */
#pragma once

#include "font/source.h"

/* The caller gets a reference: to `plain` itself when there is nothing to change. */
Source *synthetic_create(Source *plain, bool bold, bool italic, Error *error);
