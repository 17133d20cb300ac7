/* Which nodes can take the focus, and where it goes from one of them. */
#pragma once

#include "hud/view.h"

/* Whether it and its ancestors show and are enabled, wherever they lie. */
bool focus_can_reach(const Node *node);

/* Whether it is also focusable, and a player can see some of it or scroll to it. */
bool focus_accepts(const Node *node);

/* The next that accepts the focus in the tree's order, round the ends of `scope`. `from` may be NULL. */
Node *focus_in_order(Node *scope, Node *from, bool is_backward);

/* The nearest in a direction, or NULL. */
Node *focus_toward(Node *scope, Node *from, Heading heading);

/* The nearest in `scope` to a rectangle of the HUD, or NULL. */
Node *focus_nearest(Node *scope, Rect area);
