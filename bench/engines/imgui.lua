return require "bench.native"(require "bench.native.imgui", true)
