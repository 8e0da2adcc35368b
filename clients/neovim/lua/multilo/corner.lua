--- A window in a corner of the screen that never takes the cursor, and steps aside for it.
local page = require("multilo.page")

---@class multilo.Corner
---@field anchor "NE"|"SE"
---@field window? integer
---@field buffer? integer
local Corner = {}
Corner.__index = Corner

local WIDEST = 72

--- It follows the writer to other tabs, by calling `draw`.
---@param anchor "NE"|"SE"
---@param draw fun()
function Corner.new(anchor, draw)
  vim.api.nvim_create_autocmd({ "TabEnter", "VimResized", "CmdwinLeave" }, { callback = vim.schedule_wrap(draw) })
  local self = setmetatable({ anchor = anchor }, Corner)
  vim.api.nvim_create_autocmd({ "CursorMoved", "CursorMovedI", "WinScrolled" }, {
    callback = function()
      self:place()
    end,
  })
  return self
end

local function bottom()
  return vim.o.lines - vim.o.cmdheight - 1
end

--- At its corner, or if the writer is on one of those rows, just clear of that row.
function Corner:place()
  if not self:is_open() or self.window == vim.api.nvim_get_current_win() then
    return
  end
  local height = vim.api.nvim_win_get_height(self.window) + 2
  local top = self.anchor == "NE" and 1 or bottom() - height
  local cursor = vim.fn.win_screenpos(0)[1] + vim.fn.winline() - 2 + (vim.wo.winbar ~= "" and 1 or 0)
  if top <= cursor and cursor < top + height then
    top = self.anchor == "NE" and cursor + 1 or cursor - height
  end
  vim.api.nvim_win_set_config(self.window, { relative = "editor", anchor = "NE", row = top, col = vim.o.columns })
end

function Corner:is_open()
  return self.window ~= nil and vim.api.nvim_win_is_valid(self.window)
end

function Corner:close()
  if self:is_open() and vim.fn.getcmdwintype() == "" then
    vim.api.nvim_win_close(self.window, true)
  end
end

---@param blocks { [1]: string, [2]: string? }[]
---@param frame { title: string, footer?: string, focusable: boolean }
---@return boolean fits Whether all of the text can be seen.
function Corner:show(blocks, frame)
  if vim.fn.getcmdwintype() ~= "" then -- No window can be opened or closed from there.
    return false
  end
  self:close()
  self.buffer = page.new()
  page.fill(self.buffer, blocks)
  local width = math.max(#frame.title, #(frame.footer or ""))
  for _, line in ipairs(vim.api.nvim_buf_get_lines(self.buffer, 0, -1, false)) do
    width = math.max(width, vim.fn.strdisplaywidth(line))
  end
  self.window = vim.api.nvim_open_win(
    self.buffer,
    false,
    vim.tbl_extend("error", frame, {
      relative = "editor",
      row = 0,
      col = 0,
      width = math.max(1, math.min(width, WIDEST, vim.o.columns - 2)),
      height = 1,
      style = "minimal",
      border = "rounded",
      zindex = self.anchor == "NE" and 45 or 40, -- Under a hover, which the writer asked for.
      noautocmd = true,
    })
  )
  page.dress(self.window, { wrap = true, linebreak = true, smoothscroll = true, foldenable = false })
  local needed, room = vim.api.nvim_win_text_height(self.window, {}).all, math.max(1, math.floor(bottom() / 2) - 2)
  vim.api.nvim_win_set_height(self.window, math.min(needed, room))
  self:place()
  return needed <= room
end

return Corner
