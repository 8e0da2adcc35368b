--- What goes with the next message: files, and a selection that follows its text until then.
local M = {}

local namespace = vim.api.nvim_create_namespace("multilo.chat.selection")

---@type string[]
local files = {}
---@type { place: multilo.Place, mark: integer }?
local selected

---@param uri string
function M.attach(uri)
  table.insert(files, uri)
end

local function drop_selection()
  if selected and vim.api.nvim_buf_is_loaded(selected.place.buffer) then
    vim.api.nvim_buf_clear_namespace(selected.place.buffer, namespace, 0, -1)
  end
  selected = nil
end

--- Keeps the place's selection, in place of an earlier one.
---@param place multilo.Place
function M.select(place)
  drop_selection()
  if place.selection then
    local locate = require("multilo.place").locate
    local row, column = locate(place.client, place.buffer, place.selection.start)
    local end_row, end_column = locate(place.client, place.buffer, place.selection["end"])
    local mark = { end_row = end_row, end_col = end_column, hl_group = "Visual" }
    selected = { place = place, mark = vim.api.nvim_buf_set_extmark(place.buffer, namespace, row, column, mark) }
  end
end

---@return string[]
function M.names()
  return vim.list_extend(
    { selected and "the selection" },
    vim.tbl_map(vim.fs.basename, vim.tbl_map(vim.uri_to_fname, files))
  )
end

--- As arguments of a message.
---@return { attachments: string[], uri?: string, range?: lsp.Range }
function M.take()
  local taken = { attachments = files }
  if selected and vim.api.nvim_buf_is_loaded(selected.place.buffer) then
    local place = selected.place
    local row, column, mark =
      unpack(vim.api.nvim_buf_get_extmark_by_id(place.buffer, namespace, selected.mark, { details = true }))
    taken.uri = place.uri
    taken.range = mark and { start = place:position(row, column), ["end"] = place:position(mark.end_row, mark.end_col) }
  end
  files = {}
  drop_selection()
  return taken
end

return M
