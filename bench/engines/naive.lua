return require "bench.native"(require "bench.native.naive", false)
