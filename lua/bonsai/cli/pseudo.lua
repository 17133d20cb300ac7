local NAMES = { long = true, accented = true, mirrored = true }

---The option that `run` and `shot` share.
---@type bonsai.cli.Parameter
return {
  name = "pseudo", value = "NAME", about = "long, accented or mirrored: changes all text, as a translation would",
  read = function(word) return NAMES[word] and word or nil, "long, accented or mirrored" end,
}
