/* Bounds the time that one call may spend on learning about fonts. What it cannot afford goes to HarfBuzz,
 * and is learned in a later call. Work is counted in steps of about 150 instructions. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { STEPS_IN_A_CALL = 12000, STEPS_TO_SHAPE = 60, STEPS_TO_LOAD_RULES = 2000 };

void budget_renew(void);
bool budget_remains(void);
void budget_spend(uint32_t steps);
