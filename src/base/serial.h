/* Caches name objects by serial number, because an address is reused once its object is freed. */
#pragma once

#include <stdint.h>

/* Never 0, and never the same twice in a process. */
uint64_t serial_next(void);
