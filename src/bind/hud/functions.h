/* The functions of "bonsai.core.hud", by file. */
#pragma once

#include "bind/core/box.h"

extern const luaL_Reg tree_functions[], hud_frame_functions[], hud_paint_functions[], geometry_functions[],
    appearance_functions[], poll_functions[], input_name_functions[];
