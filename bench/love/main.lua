-- love bench/love love ACTION PARAMETER SCENE...
function love.errorhandler(message)
  io.stderr:write(debug.traceback(message), "\n")
  os.exit(1)
end

function love.run()
  require "bench.worker"(unpack(love.arg.parseGameArguments(arg)))
  return function() return 0 end
end
