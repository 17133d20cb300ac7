-- LÖVE starts only what bonsai also has, and the worker opens its window.
function love.conf(config)
  config.window = nil
  for _, module in ipairs { "audio", "sound", "physics", "video", "joystick", "touch", "thread" } do
    config.modules[module] = false
  end
end
