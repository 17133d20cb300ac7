std = "lua54"
max_line_length = 120
exclude_files = { "build" }

files["spec"] = { std = "+busted" }

-- Annotated signatures with empty bodies.
files["lua/bonsai/types"] = { unused = false, unused_args = false, max_line_length = false }

-- LÖVE runs these, on LuaJIT.
files["bench/love"] = { std = "luajit", globals = { "love" } }
files["bench/engines/love.lua"] = { std = "luajit", read_globals = { "love" } }
