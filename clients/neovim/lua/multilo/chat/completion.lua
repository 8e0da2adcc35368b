--- Completes / commands and @ mentions in the prompt, as they are typed.
local M = {}

local function before_cursor()
  local row, column = unpack(vim.api.nvim_win_get_cursor(0))
  return table.concat(vim.api.nvim_buf_get_text(0, 0, 0, row - 1, column, {}), "\n")
end

function M.offer()
  local typed = before_cursor()
  if not (typed:match("^/%S*$") or typed:match("@%S*$") or typed:match('@"[^"]*$')) then
    return
  end
  local place, buffer = require("multilo.place").here(), vim.api.nvim_get_current_buf()
  if not place or vim.fn.complete_info({ "selected" }).selected >= 0 then
    return
  end
  place:call("completeChat", { text = typed }, function(offers)
    local is_current = vim.fn.mode() == "i" and vim.api.nvim_get_current_buf() == buffer and before_cursor() == typed
    if is_current and #offers > 0 and vim.fn.complete_info({ "selected" }).selected < 0 then
      local replaced = vim.fn.strcharpart(typed, vim.fn.strchars(typed) - offers[1].replaces)
      local items = vim.tbl_map(function(offer)
        return { word = offer.text, menu = vim.fn.strcharpart(offer.description, 0, 40), equal = 1 }
      end, offers)
      vim.fn.complete(vim.fn.col(".") - #replaced, items)
    end
  end)
end

return M
