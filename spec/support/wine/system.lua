-- The little of LuaSystem that busted uses, for Windows, where Debian has no build of it.
return { gettime = os.time, monotime = os.clock }
