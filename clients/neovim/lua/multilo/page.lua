--- Read-only buffers, for what is not a file.
local M = {}

local namespace = vim.api.nvim_create_namespace("multilo.page")

---@param text string
---@return string[]
function M.lines(text)
  return vim.split((text:gsub("\r?\n$", "")), "\r?\n")
end

---@param filetype? string
---@return integer
function M.new(filetype)
  local buffer = vim.api.nvim_create_buf(false, true)
  -- A source or a model wrote this text, so it must not be able to set options.
  vim.bo[buffer].modeline = false
  vim.bo[buffer].modifiable = false
  vim.bo[buffer].undolevels = -1
  vim.bo[buffer].bufhidden = "wipe"
  vim.bo[buffer].filetype = filetype or ""
  return buffer
end

---@param buffer integer
---@param change fun()
function M.change(buffer, change)
  vim.bo[buffer].modifiable = true
  change()
  vim.bo[buffer].modifiable = false
end

--- Replaces the buffer's text with blocks, each a text and the highlight group that it may have.
---@param buffer integer
---@param blocks { [1]: string, [2]: string? }[]
function M.fill(buffer, blocks)
  M.change(buffer, function()
    vim.api.nvim_buf_clear_namespace(buffer, namespace, 0, -1)
    local row = 0
    for _, block in ipairs(blocks) do
      local lines = M.lines(block[1])
      vim.api.nvim_buf_set_lines(buffer, row, -1, false, lines)
      if block[2] then
        local mark = { end_row = row + #lines - 1, end_col = #lines[#lines], hl_group = block[2] }
        vim.api.nvim_buf_set_extmark(buffer, namespace, row, 0, mark)
      end
      row = row + #lines
    end
  end)
end

---@param buffer integer
---@param keys table<string, { [1]: string, [2]: function|string }> What each key does: in words, and in code.
function M.map(buffer, keys)
  for key, action in pairs(keys) do
    vim.keymap.set("n", key, action[2], { buffer = buffer, nowait = true, desc = action[1] })
  end
end

--- Sets options of a window that other buffers in it, and windows split from it, should not keep.
---@param window integer
---@param options table<string, any>
function M.dress(window, options)
  for name, value in pairs(options) do
    vim.wo[window][0][name] = value
  end
end

--- For a status line or window bar, where a percent sign would start an item.
---@param text string
function M.escaped(text)
  return (text:gsub("%c", " "):gsub("%%", "%%%%"))
end

--- Opens blocks of text in a split.
---@param title string
---@param blocks { [1]: string, [2]: string? }[]
---@param filetype? string
function M.show(title, blocks, filetype)
  require("multilo.picker").after_typing(function()
    local buffer = M.new(filetype)
    M.fill(buffer, blocks)
    M.map(buffer, { q = { "Close", "<Cmd>close<CR>" } })
    local window = vim.api.nvim_open_win(buffer, true, { split = "below", win = -1, style = "minimal" })
    M.dress(window, { wrap = true, linebreak = true, breakindent = true, winbar = M.escaped(title) .. "%= q closes" })
    local height = vim.api.nvim_win_text_height(window, {}).all
    vim.api.nvim_win_set_height(window, math.min(height + 1, math.floor(vim.o.lines / 2)))
  end)
end

---@param title string
---@param items vim.quickfix.entry[]
function M.quickfix(title, items)
  vim.fn.setqflist({}, " ", { title = title, items = items })
  require("multilo.picker").after_typing(function()
    vim.cmd("botright copen")
  end)
end

return M
