local bonsai = require "bonsai"
local files = require "spec.support.files"
local pictures = require "spec.support.pictures"

describe("the LuaLS stubs", function()
  local declared = {}
  for _, path in ipairs(files.list "lua/bonsai/types") do
    for class, name in files.read(path):gmatch "\nfunction (%w+)[.:](%w+)%(" do
      declared[class] = declared[class] or {}
      table.insert(declared[class], name)
    end
  end

  local function agree(class, functions)
    local surplus = {}
    for name, value in pairs(functions) do surplus[name] = type(value) == "function" and "has no stub" or nil end
    for _, name in ipairs(declared[class]) do
      surplus[name] = not surplus[name] and "is only a stub, or has two" or nil
    end
    assert.same({}, surplus, class)
  end

  for _, path in ipairs(pictures.paths) do
    it("declare each function and no other, on the " .. path .. " path", function()
      local win = pictures.window(path)
      local objects = {
        Window = win,
        Font = bonsai.systemFont "sans",
        Text = bonsai.newText "",
        Markup = bonsai.markup "",
        Image = bonsai.loadImage { width = 1, height = 1, pixels = "rgba" },
        Canvas = win:newCanvas(1, 1),
        Recording = win:record(function() end),
        Shader = win:newShader "vec4 effect(vec4 color, vec2 uv, vec2 position) { return color; }",
      }
      for class in pairs(declared) do assert(class == "bonsai" or objects[class], "no sample of " .. class) end
      agree("bonsai", bonsai)
      for class, object in pairs(objects) do agree(class, debug.getmetatable(object).__index) end
    end)
  end
end)
