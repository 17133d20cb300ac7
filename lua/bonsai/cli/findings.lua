-- Collects the overflows and missing glyphs of a script's HUDs, for `bonsai shot --check`.
local tools = require "bonsai.hud.tools"

---@class bonsai.cli.Findings
---@field lines string[]
---@field seen table<string, true> the same lines
---@field hasSeenHud boolean
local Findings = {}
Findings.__index = Findings

---@return bonsai.cli.Findings
function Findings.new()
  return setmetatable({ lines = {}, seen = {}, hasSeenHud = false }, Findings)
end

---@param problems bonsai.hud.Problem[]
function Findings:add(problems)
  for _, problem in ipairs(problems) do
    local text = problem.text and problem.text ~= "" and ' "' .. problem.text:gsub("%c", " ") .. '"' or ""
    local line = ("%s: %s%s: %s"):format(problem.where or "?", problem.kind, text, problem.reason)
    if not self.seen[line] then self.lines[#self.lines + 1], self.seen[line] = line, true end
  end
end

---Checks the HUDs that the last frame drew.
function Findings:collect()
  for _, session in ipairs(tools.drawn) do
    self.hasSeenHud = true
    self:add(session.ui:overflows())
    self:add(session.ui:missingGlyphs())
  end
end

---Prints what was found, and raises if there is anything.
function Findings:report()
  if not self.hasSeenHud then error("--check looks at HUDs, and the script drew none", 0) end
  for _, line in ipairs(self.lines) do io.write(line, "\n") end
  io.stdout:flush()
  local count = #self.lines
  if count > 0 then error(("the check found %d problem%s"):format(count, count == 1 and "" or "s"), 0) end
end

return Findings
