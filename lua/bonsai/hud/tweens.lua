-- Moves numbers and colours in tables towards goals.
local check = require "bonsai.hud.check"
local ease = require "bonsai.hud.ease"
local theme = require "bonsai.hud.theme"

---@class bonsai.hud.TweenOptions
---@field seconds? number 0.3 by default
---@field ease? string|fun(t: number): number a name in `hud.ease`; "outCubic" by default
---@field delay? number
---@field onDone? fun()

local EASING = check.kind("a function or " .. check.keyOf(ease).wanted, function(value)
  return type(value) == "function" or ease[value]
end)
local KINDS = { seconds = check.length, delay = check.length, onDone = check.callback, ease = EASING }

---@class bonsai.hud.Tween
---@field package target table
---@field package goals table
---@field package starts? table
---@field package elapsed number
---@field package seconds number
---@field package curve fun(t: number): number
---@field package onDone? fun()
---@field package isOver? boolean
---@field package isCancelled? boolean
local Tween = {}
Tween.__index = Tween

---Stops it where it is, without its `onDone`.
function Tween:cancel()
  self.isOver, self.isCancelled = true, true
end

---The tweens of one HUD.
---@class bonsai.hud.Tweens
---@field list bonsai.hud.Tween[]
---@field movers table<table, table<any, bonsai.hud.Tween>> the tween that moves each key of each target
local Tweens = {}
Tweens.__index = Tweens

---@return bonsai.hud.Tweens
function Tweens.new()
  return setmetatable({ list = {}, movers = {} }, Tweens)
end

---@param target table
---@param goals table
---@param options? number|bonsai.hud.TweenOptions
---@return bonsai.hud.Tween
function Tweens:add(target, goals, options)
  if type(options) == "number" then options = { seconds = options } end
  local given = check.options("a tween", options, KINDS)
  check.value("a tween", "target", check.table, target)
  for key, goal in pairs(check.value("a tween", "goals", check.table, goals)) do
    if target[key] == nil then check.fail("a tween: the target has no '%s' to start from: give it one", key) end
    local kind = type(goal) == "number" and check.number or check.color
    check.value("a tween", key, kind, goal)
    check.value("a tween's target", key, kind, target[key])
  end
  local tween = setmetatable({
    target = target, goals = theme.merge({}, goals), elapsed = -(given.delay or 0), seconds = given.seconds or 0.3,
    curve = ease[given.ease or "outCubic"] or given.ease, onDone = given.onDone,
  }, Tween)
  self.list[#self.list + 1] = tween
  return tween
end

-- Takes its keys from the tweens that are already moving them.
local function start(self, tween, look)
  local starts, movers = {}, self.movers[tween.target] or {}
  self.movers[tween.target], tween.starts = movers, starts
  for key, goal in pairs(tween.goals) do
    local from, other = tween.target[key], movers[key]
    starts[key] = type(goal) == "number" and from or { theme.shade(look, from, 0), theme.shade(look, goal, 0) }
    movers[key] = tween
    if other then
      other.goals[key] = nil
      other.isOver = other.isOver or not next(other.goals)
    end
  end
end

local function forget(self, tween)
  local movers = self.movers[tween.target]
  if not movers then return end
  for key in pairs(tween.goals) do
    if movers[key] == tween then movers[key] = nil end
  end
  if not next(movers) then self.movers[tween.target] = nil end
end

local function between(from, goal, t)
  if type(goal) == "number" then return from + (goal - from) * t end
  local mixed = {}
  for i = 1, 4 do mixed[i] = between(from[1][i], from[2][i], t) end
  return mixed
end

local function step(tween)
  local isDone = tween.elapsed >= tween.seconds
  local t = isDone or tween.curve(tween.elapsed / tween.seconds)
  for key, goal in next, tween.goals do
    tween.target[key] = isDone and goal or between(tween.starts[key], goal, t)
  end
  return isDone
end

---@param dt number
---@param look bonsai.hud.Look
function Tweens:advance(dt, look)
  local list = self.list
  for i = 1, #list do
    local tween = list[i]
    if not tween then break end
    tween.elapsed = tween.elapsed + dt
    if tween.elapsed >= 0 and not tween.isOver then
      -- One that raises is over, so that it does not raise again in every frame.
      tween.isOver = true
      if not tween.starts then start(self, tween, look) end
      local isDone = step(tween)
      tween.isOver = isDone or tween.isCancelled
      if isDone and tween.onDone then tween.onDone() end
    end
  end
  local kept = 0
  for i = 1, #list do
    local tween = list[i]
    list[i] = nil
    if tween.isOver then forget(self, tween) else kept, list[kept + 1] = kept + 1, tween end
  end
end

return Tweens
