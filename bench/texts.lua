-- Seeded text that is the same under Lua 5.4 and LuaJIT, so that every engine draws the same strings.
local texts = {}

local seed

function texts.reseed()
  seed = 20240229
end

-- A whole number from `low` to `high`. The products stay exact in a double.
function texts.random(low, high)
  seed = seed * 48271 % 2147483647
  return low + seed % (high - low + 1)
end

function texts.split(words)
  local list = {}
  for word in words:gmatch "[^ \n]+" do list[#list + 1] = word end
  return list
end

function texts.pick(list)
  return list[texts.random(1, #list)]
end

local ENGLISH = texts.split [[
  the of and to in is you that it was for on are as with his they at be this have from or one had by but not
  what all were when your can said there use each which she how their will other about out many then them these
  some her would make like into time has look two more write see way could people than first water been call
  find long down day did get come made may part over new sound take only little work know place year live back
  give most very after thing our just name good think say great where help through much before line right mean
  old any same tell follow came want show also around form three small set put end does well large must big
  even such turn here why ask went read need land home move try kind hand again change off play spell air away
  Sword Shield Quest Tower Valley Dragon Wizard Armor Potion Village King Forest River Gold Fire Travel Yellow
  enemy attack, defend. castle, hidden journey. office flame gift waffle AVENGE level, reward. Warden's quickly
]]

-- Returns a function that makes strings of `count` words.
function texts.wordsOf(count, vocabulary)
  return function()
    local words = {}
    for i = 1, count do words[i] = texts.pick(vocabulary or ENGLISH) end
    return table.concat(words, " ")
  end
end

-- The nth character from U+4E00 on, and past that block's 20,992 from U+3400 on and then among Hangul syllables.
function texts.ideograph(n)
  local code = n <= 20976 and 0x4DFF + n or n <= 27558 and 0x33FF + n - 20976 or 0xABFF + n - 27558
  return string.char(0xE0 + math.floor(code / 4096), 0x80 + math.floor(code / 64) % 64, 0x80 + code % 64)
end

function texts.ideographs(count, outOf)
  local characters = {}
  for i = 1, count do characters[i] = texts.ideograph(texts.random(1, outOf)) end
  return table.concat(characters)
end

return texts
