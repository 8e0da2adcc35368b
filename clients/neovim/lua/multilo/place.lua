--- Where the writer is: the manuscript, and the cursor or selection in it.
local server = require("multilo.server")

---@class multilo.Place
---@field client vim.lsp.Client
---@field window integer
---@field buffer integer
---@field uri string
---@field range lsp.Range The selection, or else the cursor.
---@field selection? lsp.Range
local Place = {}
Place.__index = Place

local M = {}

--- From the chat, a diff or the quickfix list, the manuscript beside it is meant.
---@return integer
function M.window()
  local current = vim.api.nvim_get_current_win()
  if vim.bo.buftype == "" then
    return current
  end
  local windows = { vim.fn.win_getid(vim.fn.winnr("#")) }
  vim.list_extend(vim.list_extend(windows, vim.api.nvim_tabpage_list_wins(0)), vim.api.nvim_list_wins())
  return vim.iter(windows):find(function(window)
    return window ~= 0 and server.of(vim.api.nvim_win_get_buf(window)) ~= nil
  end) or current
end

---@param buffer integer
---@param row integer
local function line_at(buffer, row)
  return vim.api.nvim_buf_get_lines(buffer, row, row + 1, false)[1] or ""
end

--- The row and byte column, from 0, of one of the server's positions.
---@param client vim.lsp.Client
---@param buffer integer
---@param position lsp.Position
---@return integer, integer
function M.locate(client, buffer, position)
  local row = math.min(position.line, vim.api.nvim_buf_line_count(buffer) - 1)
  local line = line_at(buffer, row)
  return row,
    row < position.line and #line or vim.str_byteindex(line, client.offset_encoding, position.character, false)
end

---@param row integer
---@param column integer
---@return lsp.Position
function Place:position(row, column)
  local line = line_at(self.buffer, row)
  return { line = row, character = vim.str_utfindex(line, self.client.offset_encoding, math.min(column, #line)) }
end

--- Selects between two results of getpos(), as Visual mode of that kind does.
function Place:select(first, last, kind)
  local lines = vim.fn.getregionpos(first, last, { type = kind == "V" and "V" or "v" })
  local from, to = lines[1][1], lines[#lines][2]
  self.selection =
    { start = self:position(from[2] - 1, math.max(from[3] - 1, 0)), ["end"] = self:position(to[2] - 1, to[3]) }
  self.range = self.selection
end

--- Calls a command about this file.
---@param command string
---@param arguments? table
---@param on_result? fun(result: any)
function Place:call(command, arguments, on_result)
  server.call(self.client, command, vim.tbl_extend("keep", arguments or {}, { uri = self.uri }), on_result)
end

--- Has the writer pick one of the items that a command lists.
---@param command string
---@param picker { prompt: string, none: string, label: fun(item: table): string }
---@param on_choice fun(item: table)
function Place:pick(command, picker, on_choice)
  self:call(command, {}, function(items)
    require("multilo.picker").pick(items, picker, on_choice)
  end)
end

---@param call? vim.api.keyset.create_user_command.command_args
---@param is_selection? boolean The command's range was given as '<,'>.
---@return multilo.Place?
function M.here(call, is_selection)
  local window = M.window()
  local buffer = vim.api.nvim_win_get_buf(window)
  local client, why_not = server.start(buffer)
  if not client then
    return require("multilo.notice").warn(assert(why_not))
  end
  local place =
    setmetatable({ client = client, window = window, buffer = buffer, uri = vim.uri_from_bufnr(buffer) }, Place)
  local row, column = unpack(vim.api.nvim_win_get_cursor(window))
  place.range = { start = place:position(row - 1, column), ["end"] = place:position(row - 1, column) }
  if window ~= vim.api.nvim_get_current_win() then
    return place
  end
  if vim.fn.mode():match("^[vV\22]") then
    place:select(vim.fn.getpos("v"), vim.fn.getpos("."), vim.fn.mode())
    vim.cmd.normal({ vim.keycode("<Esc>"), bang = true })
  elseif call and call.range > 0 then
    if is_selection and call.line1 == vim.fn.line("'<") and call.line2 == vim.fn.line("'>") then
      place:select(vim.fn.getpos("'<"), vim.fn.getpos("'>"), vim.fn.visualmode())
    else
      place:select({ 0, call.line1, 1, 0 }, { 0, call.line2, 1, 0 }, "V")
    end
  end
  return place
end

return M
