local love = rawget(_G, "love")

---LÖVE refuses "." and "..", which a BMFont's pages and portable scripts use.
local function simplified(path)
  local parts = {}
  for part in path:gmatch "[^/\\]+" do
    if part == ".." and #parts > 0 and parts[#parts] ~= ".." then
      parts[#parts] = nil
    elseif part ~= "." then
      parts[#parts + 1] = part
    end
  end
  return table.concat(parts, "/")
end

---The bytes of a file of the game or of its save folder; failing that, of an absolute path on the disk.
---@param path string
---@return string?
return function(path)
  local bytes = love.filesystem.read(simplified(path))
  local file = not bytes and (path:find "^[/\\]" or path:find "^%a:") and io.open(path, "rb")
  if not file then return bytes end
  bytes = file:read "*a"
  file:close()
  return bytes
end
