local files = require "spec.support.files"
local process = require "spec.support.process"

local fonts = files.fonts
local withCorpus = files.hasCorpus and it or pending

local function run(code, env)
  return (process.code('local bonsai = require "bonsai"\n' .. code, { env = env }):gsub("\r", ""))
end

-- With a configuration of only these folders and rules.
local function configured(elements, code)
  local scratch <close> = files.scratch()
  local config = ("<fontconfig>%s<cachedir>%s</cachedir></fontconfig>"):format(elements, scratch "cache")
  return run(code, { FONTCONFIG_FILE = files.write(scratch "fonts.conf", config) })
end

local function withInstalled(paths, code)
  local scratch <close> = files.scratch()
  for i, path in ipairs(paths) do files.write(scratch(i .. ".ttf"), files.read(path)) end
  return configured("<dir>" .. scratch.path .. "</dir>", code)
end

local CHOICES = [[
  for _, family in ipairs { "sans", "serif", "monospace", "emoji" } do
    local font = bonsai.systemFont(family)
    for character in ("aبกह骨★😀"):gmatch "[^\128-\191][\128-\191]*" do print(family, font:familyFor(character)) end
  end
]]

describe("the system's fonts", function()
  it("are the same in every locale", function()
    local plain = run(CHOICES, { LANG = "C", LC_ALL = false, LC_CTYPE = false, FC_LANG = false })
    assert.matches("sans\tNoto Sans CJK JP", plain)
    for name, locale in pairs { LANG = "ar_EG.UTF-8", LC_ALL = "zh_CN.UTF-8", LC_CTYPE = "th_TH", FC_LANG = "ko" } do
      local env = { LC_ALL = false, LC_CTYPE = false }
      env[name] = locale
      assert.equal(plain, run(CHOICES, env), name)
    end
  end)

  it("are found with no configuration, and nothing is printed", function()
    local scratch <close> = files.scratch()
    local output = run(CHOICES, { FONTCONFIG_FILE = scratch "none.conf" })
    assert.matches("^sans\tNoto Sans\n", output)
    for _, line in ipairs {
      "sans\tNoto Sans Thai", "sans\tNoto Sans CJK JP", "sans\tNoto Color Emoji", "serif\tNoto Serif",
      "serif\tNoto Serif Thai", "monospace\tDejaVu Sans Mono", "emoji\tNoto Color Emoji",
    } do
      assert.matches(line .. "\n", output, 1, true)
    end
    assert.equal(28, select(2, output:gsub("\n", "")))
  end)

  it("give each language its own ideographs, whichever region the configuration prefers", function()
    local rules = ([[<dir>%s</dir><alias><family>sans-serif</family><prefer><family>Noto Sans CJK KR</family></prefer>
      </alias>]]):format(fonts.cjk:match "(.*)/")
    assert.equal("JP KR SC SC TC HK HK JP ", configured(rules, ([[
      local font = bonsai.loadFont(%q)
      for _, language in ipairs { "ja", "ko", "zh", "zh-SG", "zh-Hant", "zh-HK", "yue", false } do
        io.write(font:familyFor("骨", language or nil):match "^Noto Sans CJK (..)$", " ")
      end
    ]]):format(fonts.dejavu)))
  end)

  it("may be none, which stops only systemFont", function()
    local code = ([[
      print(#bonsai.loadFont(%q):missing "a你😀", select(2, pcall(bonsai.systemFont, "sans")))
    ]]):format(fonts.noto)
    local scratch <close> = files.scratch()
    local bare = files.write(scratch "fonts.conf", "<fontconfig/>")
    for _, output in ipairs { withInstalled({}, code), run(code, { FONTCONFIG_FILE = bare }) } do
      assert.matches("^2\tno font of the family 'sans' is installed[^\n]*\n$", output)
    end
  end)

  it("include one that has a character only in parts, or only composed", function()
    local bdf = require "spec.support.bdf"
    local scratch <close> = files.scratch()
    assert.equal("Parts\tComposed\tOwn\n", withInstalled({
      files.write(scratch "parts", bdf("Parts", { 0x65, 0x301 })),
      files.write(scratch "composed", bdf("Composed", { 0x1EAD })),
    }, ([[
      local font = bonsai.loadFont("own", { data = %q })
      print(font:familyFor "\u{E9}", font:familyFor "a\u{323}\u{302}", font:familyFor "\u{E8}")
    ]]):format(bdf("Own", { 0x7A }))))
  end)

  withCorpus("include the named instances of a variable font", function()
    assert.equal("400 700\n", withInstalled({ files.corpus "fonts/Selawik-variable.ttf" }, [[
      local function weight(bold) return bonsai.systemFont("sans", { bold = bold }):info().axes.wght.value end
      print(("%g %g"):format(weight(false), weight(true)))
    ]]))
  end)

  withCorpus("draw a COLRv1 emoji font where HarfBuzz can, and say why where it cannot", function()
    local output = withInstalled({ fonts.noto, files.corpus "fonts/twemoji_smiley-glyf_colr_1.ttf" }, [[
      local _, emoji = pcall(bonsai.systemFont, "twemoji_smiley-glyf_colr_1")
      print(#bonsai.systemFont "sans":missing "😊", emoji:info().unsupported)
    ]])
    assert.is_true(output == "0\tnil\n" or output:find "^1\t.*COLRv1, which needs HarfBuzz 7" ~= nil, output)
  end)
end)
