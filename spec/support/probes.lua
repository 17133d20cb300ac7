local process = require "spec.support.process"

return assert(package.loadlib(process.build("spec/support/probes.c", ".so"), "luaopen_probes"))()
