-- The scenes, by the benchmark that runs them. A scene has:
--   count    labels a frame
--   text     makes a string for the ith label
--   renew    every nth label gets a new string each frame
--   fonts    taken in turn: a path, a size, and a `strip`'s characters or the path of a `fallback` or a BMFont's `page`
--   room     the width and height that a label needs, so that none is off the screen
--   wrap     a width; outline, a thickness
--   target   how many times less than LÖVE the geometry path should cost to submit
--   loveTarget   the same for a wide scene, if it is not 2
--   multiple     how many times plain Latin's cost a scene among the cliffs may take
--   budget       the ms that a scene among the hitches may take in its worst frame, if not 3x its median
--   pango        true if Pango lays it out too
--   bonsai, love   in place of one plain call to a label: these take the labels and return what draws them.
--                  `bonsai` may also return an attached context that it draws on.
--                  `love = false` says that LÖVE lacks the feature.
return {
  plain = require "bench.scenes.plain",
  wide = require "bench.scenes.wide",
  hud = require "bench.scenes.hud",
  cliffs = require "bench.scenes.cliffs",
  hitches = require "bench.scenes.hitches",
}
