#pragma once

#include "render/atlas/atlas.h"
#include "render/backend.h"

/* Sorts the list, uploads what is new in the atlas, and draws. The list is of no more use afterwards. */
bool flush_list(Backend *backend, const BackendPath *path, DrawList *list, Atlas *atlas, Error *error);
