-- Tells when files have changed, and have then been left alone.
local bonsai = require "bonsai"

---@class bonsai.cli.Watch
---@field look fun(): any what changes with the file; nil while there is none
---@field loaded any what it gave when the file was read
---@field latest any

---@class bonsai.cli.Watcher
---@field watches table<string, bonsai.cli.Watch>
---@field lookedAt number
---@field changedAt number
local Watcher = {}
Watcher.__index = Watcher

local INTERVAL = 0.02
local QUIET = 0.04 -- an editor may write a file in pieces
local QUIET_IF_MISSING = 0.5 -- or move the old one away first

---Keeps the first watch under each key.
---@param key string
---@param look fun(): any
---@param seen? any what `look` gave earlier
function Watcher:add(key, look, seen)
  if self.watches[key] then return end
  seen = seen or look()
  self.watches[key] = { look = look, loaded = seen, latest = seen }
end

---Call it before reading the file, so that a save during the read counts as a change.
---@param path string
function Watcher:addFile(path)
  self:add(path, function()
    local exists, time, size = pcall(bonsai.fileStamp, path)
    -- One number makes no garbage, and this one is exact on LuaJIT too.
    return exists and time % 1e12 * 1009 + size or nil
  end)
end

function Watcher:clear()
  self.watches = {}
end

---@param now number in seconds
---@return boolean
function Watcher:hasChanged(now)
  if now - self.lookedAt < INTERVAL then return false end
  self.lookedAt = now
  local differs, quiet = false, QUIET
  for _, watch in pairs(self.watches) do
    local seen = watch.look()
    if seen ~= watch.latest then watch.latest, self.changedAt = seen, now end
    if seen ~= watch.loaded then differs, quiet = true, seen == nil and QUIET_IF_MISSING or quiet end
  end
  return differs and now - self.changedAt >= quiet
end

---@return bonsai.cli.Watcher
function Watcher.new()
  return setmetatable({ watches = {}, lookedAt = -math.huge, changedAt = 0 }, Watcher)
end

return Watcher
