-- Lays out the specs' random flex trees in Chromium, and stores its answers for spec/hud/flex_spec.lua. Run it from the
-- project's folder after a change to spec/support/flex_trees.lua. CHROMIUM names the browser, if that is not on PATH.
local trees = require "spec.support.flex_trees"

local REPORT = [[
  const round = number => Math.round(number * 100) / 100;
  const boxes = tree => [tree, ...tree.querySelectorAll("div")].map(node => {
    const box = node.getBoundingClientRect(), origin = tree.getBoundingClientRect();
    return [box.left - origin.left, box.top - origin.top, box.width, box.height].map(round).join(" ");
  }).join(" ");
  const lines = [...document.querySelectorAll("body > div")].map(boxes);
  document.body.textContent = "BEGIN\n" + lines.join("\n") + "\nEND";
]]

local function output(command)
  local pipe = assert(io.popen(command))
  local text = pipe:read "a"
  assert(pipe:close(), "this failed: " .. command)
  return text
end

local function write(path, ...)
  local file = assert(io.open(path, "w"))
  assert(file:write(...))
  assert(file:close())
end

local folder, html = output "mktemp -d":gsub("\n", ""), {}
for seed = 1, trees.COUNT do html[seed] = trees.toHtml(trees.make(seed)) end
write(folder .. "/trees.html", "<!doctype html><style>body > div { position: absolute; top: 0; left: 0 }",
  trees.STYLE_SHEET, "</style><body>", table.concat(html, "\n"), "<script>", REPORT, "</script>")

local browser = os.getenv "CHROMIUM" or "chromium"
local page = output(table.concat({
  browser, "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking",
  "--disable-component-update --disable-sync", output "id -u" == "0\n" and "--no-sandbox" or "",
  ("--user-data-dir='%s/profile' --dump-dom 'file://%s/trees.html' 2>/dev/null"):format(folder, folder),
}, " "))
os.execute(("rm -r '%s'"):format(folder))

local version = output(browser .. " --version 2>/dev/null"):match "%S+ %S+"
write(trees.ANSWERS, "# Made by scripts/ask-chromium.lua with ", version,
  ". A line for each tree: x, y, width and height of each box.\n", assert(page:match "BEGIN\n(.*\n)END"))
