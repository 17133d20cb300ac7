-- Where the specs find fonts and other files, and scratch space for those that they write.
local files = {}

files.onWindows = package.config:sub(1, 1) == "\\"

-- Wine shows the system's own files on drive Z.
local SYSTEM = (files.onWindows and "Z:" or "") .. "/usr/share/fonts/"

files.fonts = {
  dejavu = SYSTEM .. "truetype/dejavu/DejaVuSans.ttf",
  mono = SYSTEM .. "truetype/dejavu/DejaVuSansMono.ttf",
  noto = SYSTEM .. "truetype/noto/NotoSans-Regular.ttf",
  cjk = SYSTEM .. "opentype/noto/NotoSansCJK-Regular.ttc",
  emoji = SYSTEM .. "truetype/noto/NotoColorEmoji.ttf",
  inter = SYSTEM .. "opentype/inter/Inter-Regular.otf",
  fira = SYSTEM .. "truetype/firacode/FiraCode-Regular.ttf",
  garamond = SYSTEM .. "opentype/ebgaramond/EBGaramond12-Regular.otf",
  dotGothic = SYSTEM .. "truetype/dotgothic16/DotGothic16-Regular.ttf",
  type1 = SYSTEM .. "X11/Type1/NimbusSans-Regular.pfb",
  pcf = SYSTEM .. "X11/misc/ter-u16n_unicode.pcf.gz",
  strikes = SYSTEM .. "opentype/terminus/terminus-normal.otb",
}

local CORPUS = "../shared/corpus/"

function files.exists(path)
  local file = io.open(path, "rb")
  return file ~= nil and file:close()
end

files.hasCorpus = files.exists(CORPUS .. "README.md")

function files.corpus(path)
  return CORPUS .. path
end

function files.read(path)
  local file <close> = assert(io.open(path, "rb"))
  return file:read "a"
end

function files.write(path, bytes)
  local file <close> = assert(io.open(path, "wb"))
  assert(file:write(bytes))
  return path
end

-- The rows of a tab-separated file, keyed by its header.
function files.readTable(path)
  local header, rows = nil, {}
  for line in io.lines(path) do
    local row, column = {}, 0
    for cell in (line .. "\t"):gmatch "(.-)\t" do
      column = column + 1
      row[header and header[column] or column] = cell
    end
    if header then rows[#rows + 1] = row else header = row end
  end
  return rows
end

-- LuaFileSystem comes with busted. It is loaded late, as most scripts that specs start do without it.
local function lfs() return require "lfs" end

function files.workingFolder()
  return (lfs().currentdir():gsub("\\", "/"))
end

-- The sorted paths of what a folder holds; only those whose name matches `pattern`, if there is one.
function files.list(folder, pattern)
  local paths = {}
  for name in lfs().dir(folder) do
    if name ~= "." and name ~= ".." and name:find(pattern or "") then paths[#paths + 1] = folder .. "/" .. name end
  end
  table.sort(paths)
  return paths
end

-- The bytes of each file in a folder, by its path.
function files.contents(folder)
  local contents = {}
  for _, path in ipairs(files.list(folder)) do
    contents[path] = lfs().attributes(path, "mode") ~= "file" or files.read(path)
  end
  return contents
end

-- Makes the folders above it too.
function files.makeFolder(path)
  for stop in (path .. "/"):gmatch "[^/:]()/" do lfs().mkdir(path:sub(1, stop - 1)) end
  return path
end

local function removeTree(path)
  if lfs().symlinkattributes(path, "mode") ~= "directory" then return os.remove(path) end
  for _, child in ipairs(files.list(path)) do removeTree(child) end
  lfs().rmdir(path)
end

-- An empty folder, as a to-be-closed value: `local scratch <close> = files.scratch()`, then `scratch "a.png"`.
function files.scratch()
  local folder
  repeat
    local name = os.tmpname()
    os.remove(name)
    folder = (files.onWindows and os.getenv "TEMP" .. "/" .. name:match "[^\\]*$" or name):gsub("\\", "/") .. "-spec"
  until lfs().mkdir(folder)
  return setmetatable({ path = folder }, {
    __call = function(_, name) return folder .. "/" .. name end,
    __close = function() removeTree(folder) end,
  })
end

-- On Windows, this stops the running spec and leaves it pending.
function files.needUnix(what)
  if files.onWindows then require "busted.core"().pending("needs a Unix shell, for " .. what) end
end

function files.quote(word)
  if files.onWindows then return '"' .. word:gsub('"', '\\"') .. '"' end
  return "'" .. word:gsub("'", [['\'']]) .. "'"
end

-- Runs a command in the system's shell, and returns what it printed, whether it succeeded, and if not its exit code.
function files.capture(command)
  -- LuaJIT's pipes do not give the exit code, so a Unix shell prints it.
  local pipe = assert(io.popen(files.onWindows and command or command .. [[; printf '\n%d' $?]]))
  local output = pipe:read "a"
  local code = select(3, pipe:close())
  if not files.onWindows then output, code = output:match "^(.*)\n(%d+)$" end
  if tonumber(code) == 0 then return output, true end
  return output, false, tonumber(code)
end

-- The same for a Unix shell's command, with its errors.
-- Other people's programs run without the sanitizers, and read their arguments as UTF-8; for Lua, see process.lua.
function files.run(command)
  files.needUnix(command:match "%S*")
  return files.capture("export LC_ALL=C.UTF-8; unset LD_PRELOAD; (" .. command .. ") 2>&1")
end

return files
