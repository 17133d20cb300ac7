return require "bench.native"(require "bench.native.floor", true)
