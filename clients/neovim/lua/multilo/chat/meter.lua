--- How the model's window is filled, as a stacked bar for a window bar.
local M = {}

local CELLS, COLOURS = 12, 5

---@param meter { window: integer, parts: table<string, integer> }
---@return string
function M.bar(meter)
  local pieces, tokens, cells = {}, 0, 0
  for name, part in vim.spairs(meter.parts) do
    tokens = tokens + (name == "room left" and 0 or part)
    local filled = math.min(CELLS, math.ceil(CELLS * tokens / meter.window))
    table.insert(pieces, ("%%#MultiloMeter%d#%s"):format(#pieces % COLOURS + 1, ("█"):rep(filled - cells)))
    cells = filled
  end
  return ("%s%%#MultiloQuiet#%s%%* %.0f%%%% of %.0fk"):format(
    table.concat(pieces),
    ("░"):rep(CELLS - cells),
    100 * tokens / meter.window,
    math.floor(meter.window / 1000)
  )
end

return M
