---@meta

---@class bonsai
local bonsai = {}

---The patterns of one language, for a style's `hyphenation`.
---@class bonsai.Hyphenation
---@field close fun(self: bonsai.Hyphenation)

---@class bonsai.NumberPrecision
---@field style? "decimal"|"percent"|"compact" `"percent"` writes 0.5 as 50%, and `"compact"` 1200 as 1.2K
---@field decimals? integer exactly so many digits after the point
---@field minDecimals? integer
---@field maxDecimals? integer 6 unless the style has its own

---@class bonsai.NumberOptions: bonsai.NumberPrecision
---@field digits? integer the least before the point, made up with zeros
---@field grouping? boolean false leaves out the thousands separators
---@field sign? "auto"|"always" `"always"` gives a positive number a plus

---@class bonsai.PluralOptions: bonsai.NumberPrecision
---@field ordinal? boolean the category for 1st, 2nd and 3rd

---Reads a `hyph_*.dic` file.
---@param path string
---@param options? { data?: string } the file's bytes, in place of reading `path`
---@return bonsai.Hyphenation
function bonsai.loadHyphenation(path, options) end

---The number as that language writes it.
---@param number number
---@param language string a BCP 47 tag
---@param options? bonsai.NumberOptions
---@return string
function bonsai.formatNumber(number, language, options) end

---Which form of a word goes with the number, as `formatNumber` would write it.
---@param number number
---@param language string
---@param options? bonsai.PluralOptions
---@return "zero"|"one"|"two"|"few"|"many"|"other"
function bonsai.plural(number, language, options) end

---The indices of a list's values in order: numbers, then text, then anything else. Case is ignored,
---digits in text count as numbers, and equal values keep their order.
---@param values any[]
---@param options? { descending?: boolean }
---@return integer[]
function bonsai.sortOrder(values, options) end

---The direction that a language is written in.
---@param language string
---@return "ltr"|"rtl"
function bonsai.direction(language) end

---What the first character ends, in any script.
---@param character string
---@return "sentence"|"clause"|nil
function bonsai.punctuation(character) end

---Where the caret is after a backspace at `index`. That deletes a whole character, or one mark in scripts such as Thai.
---@param text string
---@param index integer
---@return integer
function bonsai.backspace(text, index) end

---@param text string
---@param case "upper"|"lower"|"title"
---@param language? string
---@return string
function bonsai.changeCase(text, case, language) end
