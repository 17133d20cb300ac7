-- Prints figures as Markdown tables. A figure that was not measured is a dash.
local report = {}

function report.number(format, value, scale)
  return value and format:format(value * (scale or 1)) or "-"
end

function report.ms(seconds)
  return report.number("%.3f", seconds, 1e3)
end

-- The clock counts microseconds, and a figure is the difference of two medians.
local RESOLUTION = 3e-6

-- With a `target`, a ratio below it is marked.
function report.ratio(theirs, ours, target)
  if not (theirs and ours) then return "-" end
  if ours < RESOLUTION and theirs < 2 * RESOLUTION then return "too quick to time" end
  local ratio = theirs / math.max(ours, RESOLUTION)
  return ("%s%.1fx%s"):format(ours < RESOLUTION and "over " or "", ratio, target and ratio < target and " MISSED" or "")
end

-- `cellsOf` gives the row of one of the `items`.
function report.table(title, header, items, cellsOf)
  if #items == 0 then return end
  local rows, widths, rule = { header }, {}, {}
  for i, item in ipairs(items) do rows[i + 1] = cellsOf(item) end
  for column in ipairs(header) do
    widths[column] = 3
    for _, row in ipairs(rows) do widths[column] = math.max(widths[column], utf8.len(row[column])) end
    rule[column] = ("-"):rep(widths[column] - 1) .. (column > 1 and ":" or "-")
  end
  table.insert(rows, 2, rule)
  print(("\n%s\n"):format(title))
  for _, row in ipairs(rows) do
    for column, cell in ipairs(row) do
      local padding = (" "):rep(widths[column] - utf8.len(cell))
      io.write("| ", column > 1 and padding .. cell or cell .. padding, " ")
    end
    print "|"
  end
  io.flush()
end

return report
