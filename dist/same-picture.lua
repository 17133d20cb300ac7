-- Fails unless two PNGs show the same picture: lua5.4 dist/same-picture.lua A.png B.png
local bonsai = require "bonsai"
local pictures = require "spec.support.pictures"

local TOLERANCE = 2 -- libraries that are built apart may round differently

local first, second = bonsai.loadImage(arg[1]), bonsai.loadImage(arg[2])
local largest, count = pictures.difference(pictures.new(first:pixels()), pictures.new(second:pixels()), TOLERANCE)
assert(count == 0, ("%s differs from %s in %d channels, by up to %d"):format(arg[2], arg[1], count, largest))
