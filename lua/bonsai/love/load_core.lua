---Loads the C module from a LÖVE game's own files. `make love` puts this beside the library, as bonsai/core.lua.
local love = rawget(_G, "love")

local SUFFIX = package.config:sub(1, 1) == "\\" and ".dll" or ".so"

local function diskPathOf(name)
  return assert(love.filesystem.getRealDirectory(name), name .. " is missing from the game") .. "/" .. name
end

local function isOnDisk(name)
  local file = io.open(diskPathOf(name), "rb")
  return file ~= nil and file:close()
end

---No system loads a library from an archive. The copy is named by its contents, so that a new version of the game
---never overwrites a library that is in use.
local function copyToSaveFolder(name)
  local bytes = assert(love.filesystem.read(name))
  local copy = "bonsai-" .. love.data.encode("string", "hex", love.data.hash("md5", bytes)) .. SUFFIX
  if love.filesystem.read(copy) ~= bytes then assert(love.filesystem.write(copy, bytes)) end
  return copy
end

local library = debug.getinfo(1, "S").source:match "^@(.*)%.lua$" .. SUFFIX
if not isOnDisk(library) then library = copyToSaveFolder(library) end
return assert(package.loadlib(diskPathOf(library), "luaopen_bonsai_core"))(...)
