-- Rewrites Lua 5.4's own syntax as calls to library.lua, line for line. It raises at what it cannot parse.
--
-- `a // b` becomes `LUA54.floorDivide(a, b)`, and so do the bit operators. What follows a `<close>` variable in its
-- block becomes a function for `LUA54.closing`, whose first result says whether it left by `return` or `break`.
local tokensOf = require "spec.support.luajit.tokens"

local PRIORITIES = {
  ["or"] = 1, ["and"] = 2, ["<"] = 3, [">"] = 3, ["<="] = 3, [">="] = 3, ["~="] = 3, ["=="] = 3, ["|"] = 4, ["~"] = 5,
  ["&"] = 6, ["<<"] = 7, [">>"] = 7, [".."] = 9, ["+"] = 10, ["-"] = 10, ["*"] = 11, ["/"] = 11, ["//"] = 11,
  ["%"] = 11, ["^"] = 14,
}
local UNARY_PRIORITY = 12
local UNARY = { ["not"] = true, ["-"] = true, ["#"] = true, ["~"] = true }
local FUNCTIONS = {
  ["//"] = "floorDivide", ["|"] = "bor", ["~"] = "bxor", ["&"] = "band", ["<<"] = "shiftLeft", [">>"] = "shiftRight",
}
local BLOCK_ENDS = { ["end"] = true, ["else"] = true, ["elseif"] = true, ["until"] = true, eof = true }

local tokens, position
-- Of the function being parsed: `isVararg`, and whether this point `isInClosing`, with a loop between or not.
local scope
local block, expression

local function kind(ahead) return tokens[position + (ahead or 0)].kind end

local function take(expected)
  assert(not expected or kind() == expected, "unexpected token")
  position = position + 1
  return tokens[position - 1]
end

local function accept(wanted) return kind() == wanted and take() end

local function append(text)
  tokens[position - 1].text = tokens[position - 1].text .. text
end

local function expressions()
  repeat expression() until not accept ","
end

local function blockIn(inner)
  local outer = scope
  scope = inner
  block()
  scope = outer
end

local function functionBody()
  take "("
  local isVararg = false
  while not accept ")" do isVararg = take().kind == "..." end
  blockIn { isVararg = isVararg }
  take "end"
end

local function tableConstructor()
  take "{"
  while not accept "}" do
    if accept "[" then
      expression()
      take "]"
      take "="
    elseif kind(1) == "=" then
      position = position + 2
    end
    expression()
    local _ = accept "," or accept ";"
  end
end

local function suffixed()
  if accept "(" then
    expression()
    take ")"
  else
    take "name"
  end
  while true do
    if accept "." or accept ":" then take "name"
    elseif accept "[" then expression() take "]"
    elseif accept "(" then
      if kind() ~= ")" then expressions() end
      take ")"
    elseif kind() == "{" then tableConstructor()
    elseif not accept "string" then return end
  end
end

local function operand()
  if UNARY[kind()] then
    local operator = take()
    expression(UNARY_PRIORITY)
    if operator.kind == "~" then
      operator.text = "LUA54.bxor(-1,"
      append ")"
    end
  elseif accept "function" then functionBody()
  elseif kind() == "{" then tableConstructor()
  elseif not (accept "literal" or accept "string" or accept "...") then suffixed() end
end

function expression(limit)
  local first = tokens[position]
  operand()
  while (PRIORITIES[kind()] or 0) > (limit or 0) do
    local operator = take()
    local isRightAssociative = operator.kind == ".." or operator.kind == "^"
    expression(PRIORITIES[operator.kind] - (isRightAssociative and 1 or 0))
    if FUNCTIONS[operator.kind] then
      first.text, operator.text = (" LUA54.%s(%s"):format(FUNCTIONS[operator.kind], first.text), ","
      append ")"
    end
  end
end

local function loopBody()
  blockIn { isVararg = scope.isVararg, isInClosing = scope.isInClosing }
end

local function breakText()
  if not scope.loopIsOutside then return "break" end
  scope.breaks = true
  return "return 'break'"
end

local function restOfClosingBlock(name)
  local rest = scope.isVararg and "..." or ""
  append((" local exit54 = LUA54.closing(%s, function(%s)"):format(name, rest))
  local inner = { isVararg = scope.isVararg, isInClosing = true, loopIsOutside = true }
  blockIn(inner)
  append((" end%s) if exit54[1] == 'return' then return unpack(exit54, %d, exit54.n) end")
    :format(scope.isVararg and ", ..." or "", scope.isInClosing and 1 or 2))
  if inner.breaks then append((" if exit54[1] == 'break' then %s end"):format(breakText())) end
end

local function localStatement()
  if accept "function" then
    take "name"
    return functionBody()
  end
  local closed
  repeat
    local name = take "name"
    if kind() == "<" then
      closed = tokens[position + 1].text == "close" and name.text or closed
      for _ = 1, 3 do take().text = " " end
    end
  until not accept ","
  if accept "=" then expressions() end
  if closed then restOfClosingBlock(closed) end
end

local statements = {
  ["local"] = localStatement,
  [";"] = function() end,
  ["goto"] = function() take "name" end,
  ["::"] = function() position = position + 2 end,
  ["break"] = function(keyword) keyword.text = breakText() end,
  ["do"] = function() block() take "end" end,
  ["while"] = function() expression() take "do" loopBody() take "end" end,
  ["repeat"] = function() loopBody() take "until" expression() end,
  ["function"] = function()
    while kind() ~= "(" do take() end
    functionBody()
  end,
  ["for"] = function()
    repeat take "name" until take().kind ~= ","
    expressions() take "do" loopBody() take "end"
  end,
  ["if"] = function()
    repeat expression() take "then" block() until not accept "elseif"
    if accept "else" then block() end
    take "end"
  end,
  ["return"] = function()
    local hasValues = not BLOCK_ENDS[kind()] and kind() ~= ";"
    if scope.isInClosing then append(hasValues and " 'return'," or " 'return'") end
    if hasValues then expressions() end
  end,
}

function block()
  while not BLOCK_ENDS[kind()] do
    if statements[kind()] then
      statements[kind()](take())
    else
      repeat suffixed() until not accept ","
      if accept "=" then expressions() end
    end
  end
end

return function(source)
  tokens, position = tokensOf(source), 1
  blockIn { isVararg = true }
  take "eof"
  local parts = {}
  for i, token in ipairs(tokens) do parts[i] = token.space .. token.text end
  return table.concat(parts)
end
