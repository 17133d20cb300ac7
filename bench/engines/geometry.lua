return require "bench.bonsai" "geometry"
