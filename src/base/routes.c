#include "base/routes.h"

RouteSwitches route_switches;
