local M = {}

--- A list comes from the server a moment after it was asked for, when the writer may be typing again.
---@param open fun()
function M.after_typing(open)
  if vim.fn.mode():match("^[iR]") then
    vim.api.nvim_create_autocmd("ModeChanged", { pattern = "*:n", once = true, callback = vim.schedule_wrap(open) })
  else
    open()
  end
end

---@param items table[]
---@param picker { prompt: string, none?: string, label: fun(item: table): string }
---@param on_choice fun(item: table)
function M.pick(items, picker, on_choice)
  if #items == 0 then
    return require("multilo.notice").tell(picker.none)
  end
  local function label(item)
    return (picker.label(item):gsub("%c+", " "))
  end
  M.after_typing(function()
    vim.ui.select(items, { prompt = picker.prompt, format_item = label, kind = "multilo" }, function(item)
      if item then
        on_choice(item)
      end
    end)
  end)
end

--- One of the server's times, to the minute.
---@param time string
function M.minute(time)
  return (time:sub(1, 16):gsub("T", " "))
end

return M
