-- The little of lua-term that busted uses, for Windows, where Debian has no build of it.
return { isatty = function() return false end }
