#pragma once

#include "bind/core/box.h"
#include "image/image.h"

/* Its object is an Image. */
extern const BoxType image_type;
