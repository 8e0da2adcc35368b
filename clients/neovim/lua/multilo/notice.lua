--- Messages and progress. Neovim would stop at "Press ENTER" for a long message, and swallow the next key.
local M = {}

local LEAST_MILLISECONDS, MILLISECONDS_A_CHARACTER, MOST_MILLISECONDS = 4000, 50, 20000
local MOST_SHOWN = 3

local told, shown, activities = {}, {}, {}
local corner

local function draw()
  local blocks = vim.list_slice(shown, math.max(1, #shown - MOST_SHOWN + 1))
  for _, activity in ipairs(activities) do
    table.insert(blocks, { activity, "MultiloQuiet" })
  end
  if #blocks == 0 then
    corner:close()
  elseif not corner:show(blocks, { title = " Multilo ", focusable = false }) then
    corner:show(blocks, { title = " Multilo ", footer = " The rest: :Multilo messages ", focusable = false })
  end
end
corner = require("multilo.corner").new("SE", draw)

---@param text string
---@param is_warning? boolean
function M.tell(text, is_warning)
  local message = { text, is_warning and "MultiloWarning" or nil }
  table.insert(told, message)
  if vim.fn.mode() == "n" and not text:find("%c") and vim.fn.strdisplaywidth(text) < vim.v.echospace then
    vim.cmd.redraw()
    vim.notify(text, is_warning and vim.log.levels.WARN or vim.log.levels.INFO)
    return
  end
  table.insert(shown, message)
  draw()
  vim.defer_fn(function()
    shown = vim.tbl_filter(function(other)
      return other ~= message
    end, shown)
    draw()
  end, math.min(LEAST_MILLISECONDS + MILLISECONDS_A_CHARACTER * #text, MOST_MILLISECONDS))
end

---@param text string
function M.warn(text)
  M.tell(text, true)
end

---@param params lsp.ShowMessageParams
function M.receive(params)
  M.tell(params.message, params.type <= vim.lsp.protocol.MessageType.Warning)
end

--- What is going on now. It stays until it is replaced.
---@param lines string[]
function M.show_activities(lines)
  activities = lines
  draw()
end

--- The writer has moved on.
function M.dismiss()
  shown = {}
  draw()
end

function M.list()
  require("multilo.page").show("Multilo's messages", #told > 0 and told or { { "None yet." } })
  vim.cmd.normal({ "G", bang = true })
end

return M
