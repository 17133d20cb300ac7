/* Starting fontconfig, with or without a configuration. Nothing here prints. */
#pragma once

#include "base/error.h"

#include <fontconfig/fontconfig.h>

/* Uses the system's configuration, or where it has none, its usual font folders. The result's FcSetSystem
 * holds every installed font. */
FcConfig *fontconfig_start(Error *error);
