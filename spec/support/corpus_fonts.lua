-- Specs that need some of the corpus's fonts.
local bonsai = require "bonsai"
local busted = require "busted"
local files = require "spec.support.files"

local corpus = {}

function corpus.font(name, options)
  return bonsai.loadFont(files.corpus("fonts/" .. name), options)
end

-- Why this build cannot draw the font, or nil.
function corpus.obstacle(name)
  if not files.hasCorpus then return "needs the corpus" end
  local opens, font = pcall(corpus.font, name)
  if opens then return font:info().unsupported end
  return font:match "this FreeType was built without Brotli"
end

-- As busted's `it`, but pending, with the reason, unless all the named fonts can be drawn.
function corpus.it(title, names, body)
  for _, name in ipairs(names) do
    local reason = corpus.obstacle(name)
    if reason then return busted.pending(("%s (%s: %s)"):format(title, name, reason)) end
  end
  busted.it(title, body)
end

return corpus
