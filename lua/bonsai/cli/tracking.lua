-- Learns which files a script reads, by standing in front of the functions that load them, and undoes what it defined.
local bonsai = require "bonsai"
local compat = require "bonsai.compat"

local tracking = {}

---@param watcher bonsai.cli.Watcher
local function trackFiles(watcher, owner, name)
  local load = owner[name]
  owner[name] = function(path, ...)
    if type(path) == "string" then watcher:addFile(path) end
    return load(path, ...)
  end
end

---@param watcher bonsai.cli.Watcher
---@param name "loadFont"|"loadImage"
local function trackAssets(watcher, name)
  local load = bonsai[name]
  local function attempt(path, options)
    local loaded, result = pcall(load, path, options)
    return loaded or result, result
  end
  rawset(bonsai, name, function(path, options)
    if type(path) == "string" then watcher:addFile(path) end
    local outcome, asset = attempt(path, options)
    if outcome ~= true then
      -- The fault may be in a BMFont's page, and only a font that loads can name those.
      watcher:add("\0" .. tostring(path), function() return (attempt(path, options)) end, outcome)
      error(outcome, 2)
    end
    for _, page in ipairs(name == "loadFont" and asset:info().pages or {}) do watcher:addFile(page) end
    return asset
  end)
end

---Adds a searcher that finds nothing, and notes where the next one will look.
---@param watcher bonsai.cli.Watcher
---@param modules table<string, true>
local function trackModules(watcher, modules)
  table.insert(compat.searchers, 2, function(name)
    if (name .. "."):find "^bonsai%." then return end
    modules[name] = true
    local found = package.searchpath(name, package.path)
    if found then return watcher:addFile(found) end
    watcher:add("\0" .. name, function() return package.searchpath(name, package.path) end)
  end)
end

local function copy(original)
  local result = {}
  for key, value in pairs(original) do result[key] = value end
  return result
end

---@param watcher bonsai.cli.Watcher gets each file that is loaded from now on
---@return fun() forget drops the watches, modules and globals that have been added since
function tracking.start(watcher)
  local modules = {}
  trackFiles(watcher, _G, "dofile")
  trackFiles(watcher, _G, "loadfile")
  trackFiles(watcher, bonsai, "loadHyphenation")
  trackAssets(watcher, "loadImage")
  trackAssets(watcher, "loadFont")
  trackModules(watcher, modules)
  local globals, path, cpath = copy(_G), package.path, package.cpath

  return function()
    watcher:clear()
    bonsai.setReader(nil)
    bonsai.setLanguage(nil)
    for name in pairs(modules) do package.loaded[name], modules[name] = nil, nil end
    setmetatable(_G, nil)
    for name in pairs(_G) do _G[name] = globals[name] end
    package.path, package.cpath = path, cpath
  end
end

return tracking
