-- Where the specs find fonts and other files, and scratch space for those that they write.
local files = {}

local SYSTEM = "/usr/share/fonts/"

files.fonts = {
  dejavu = SYSTEM .. "truetype/dejavu/DejaVuSans.ttf",
  mono = SYSTEM .. "truetype/dejavu/DejaVuSansMono.ttf",
  noto = SYSTEM .. "truetype/noto/NotoSans-Regular.ttf",
  cjk = SYSTEM .. "opentype/noto/NotoSansCJK-Regular.ttc",
  emoji = SYSTEM .. "truetype/noto/NotoColorEmoji.ttf",
  inter = SYSTEM .. "opentype/inter/Inter-Regular.otf",
  fira = SYSTEM .. "truetype/firacode/FiraCode-Regular.ttf",
  garamond = SYSTEM .. "opentype/ebgaramond/EBGaramond12-Regular.otf",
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

function files.quote(word)
  return "'" .. word:gsub("'", [['\'']]) .. "'"
end

-- Runs a shell command, and returns what it printed and whether it succeeded.
-- Other people's programs run without the sanitizers, and read their arguments as UTF-8; for Lua, see process.lua.
function files.run(command)
  local pipe = assert(io.popen("export LC_ALL=C.UTF-8; unset LD_PRELOAD; (" .. command .. ") 2>&1"))
  local output = pipe:read "a"
  return output, pipe:close() == true
end

-- An empty folder, as a to-be-closed value: `local scratch <close> = files.scratch()`, then `scratch "a.png"`.
function files.scratch()
  local folder = files.run("mktemp -d"):match "[^\n]+"
  return setmetatable({ path = folder }, {
    __call = function(_, name) return folder .. "/" .. name end,
    __close = function() files.run("rm -rf " .. files.quote(folder)) end,
  })
end

return files
