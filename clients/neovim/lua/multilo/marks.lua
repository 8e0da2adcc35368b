--- Draws waiting suggestions, and the words that the last run wrote.
local locate = require("multilo.place").locate

local M = {}

local drawn = vim.api.nvim_create_namespace("multilo.marks")
local starts = vim.api.nvim_create_namespace("multilo.suggestions")

---@param buffer integer
function M.clear(buffer)
  vim.api.nvim_buf_clear_namespace(buffer, drawn, 0, -1)
  vim.api.nvim_buf_clear_namespace(buffer, starts, 0, -1)
end

---@param marks { uri: string, version: integer, suggestions: table[], edited: lsp.Range[] }
---@param client vim.lsp.Client
function M.draw(marks, client)
  local buffer = vim.uri_to_bufnr(marks.uri)
  local is_stale = marks.version ~= vim.lsp.util.buf_versions[buffer]
  -- The old marks have moved with the typing, and newer ones are on their way.
  if not vim.api.nvim_buf_is_loaded(buffer) or (is_stale and #marks.suggestions + #marks.edited > 0) then
    return
  end
  M.clear(buffer)

  local function paint(range, group)
    local row, column = locate(client, buffer, range.start)
    local end_row, end_column = locate(client, buffer, range["end"])
    local mark = { end_row = end_row, end_col = end_column, hl_group = group }
    vim.api.nvim_buf_set_extmark(buffer, drawn, row, column, mark)
    return end_row, end_column
  end

  for _, range in ipairs(marks.edited) do
    paint(range, "MultiloEdited")
  end
  for _, suggestion in ipairs(marks.suggestions) do
    local row, column = locate(client, buffer, suggestion.range.start)
    vim.api.nvim_buf_set_extmark(buffer, starts, row, column, {})
    for _, change in ipairs(suggestion.changes) do
      row, column = paint(change.range, { "MultiloStruck", "MultiloRemoved" })
      if change.text ~= "" then
        local added = { { change.text:gsub("\r?\n", "↵"), "MultiloAdded" } }
        vim.api.nvim_buf_set_extmark(buffer, drawn, row, column, { virt_text = added, virt_text_pos = "inline" })
      end
    end
  end
end

--- Where each suggestion and comment begins, in order, as cursor positions.
---@param buffer integer
---@return [integer, integer][]
function M.suggestions(buffer)
  return vim.tbl_map(function(mark)
    return { mark[2] + 1, mark[3] }
  end, vim.api.nvim_buf_get_extmarks(buffer, starts, 0, -1, {}))
end

return M
