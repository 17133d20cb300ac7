-- The default theme's colours, whose names stand for colours everywhere in the toolkit.
return {
  text = "#f2f5fa", muted = "#9aa7bd", accent = "#ffc857", good = "#4cd787", warning = "#ff9f43", danger = "#ff4d5e",
  info = "#4db5ff", panel = "#111827e0", control = "#2b3750", well = "#04070eb8", border = "#ffffff24",
  backdrop = "#00000099",
}
