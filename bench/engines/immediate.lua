return require "bench.bonsai" "immediate"
