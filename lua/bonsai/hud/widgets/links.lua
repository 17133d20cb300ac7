-- Choosing among a text's links with the keyboard or a controller.
local bonsai = require "bonsai"

local links = {}

---The number of the link that an action moves to, or nil where the action goes past the ends or is another one.
---@param widget bonsai.hud.Widget
---@param action string
---@param current integer 0 for none
---@param count integer
---@return integer?
function links.step(widget, action, current, count)
  if action ~= "left" and action ~= "right" then return nil end
  local goal = current + ((action == "right") ~= widget:isMirrored() and 1 or -1)
  return goal >= 1 and goal <= count and goal or nil
end

---The same markup with one link highlighted.
---@param look bonsai.hud.Look
---@param markup bonsai.Markup
---@param link { first: integer, last: integer }
---@return bonsai.Markup
function links.highlight(look, markup, link)
  return bonsai.markup {
    markup:sub(1, link.first - 1),
    { markup:sub(link.first, link.last), highlight = look.skin.selection:face().from },
    markup:sub(link.last + 1, #markup:string()),
  }
end

return links
