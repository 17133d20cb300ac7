#include "text/shape/shortcut/budget.h"

static _Thread_local uint32_t steps_spent;

void budget_renew(void) {
    steps_spent = 0;
}

bool budget_remains(void) {
    return steps_spent < STEPS_IN_A_CALL;
}

void budget_spend(uint32_t steps) {
    steps_spent += steps;
}
