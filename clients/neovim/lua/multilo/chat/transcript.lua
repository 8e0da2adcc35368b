--- A chat's text, in a buffer that only grows.
local page = require("multilo.page")

---@class multilo.Step
---@field title string
---@field detail string

---@class multilo.Transcript
---@field buffer integer
---@field private steps table<integer, multilo.Step> By extmark.
---@field private last? string The kind of the last block.
local Transcript = {}
Transcript.__index = Transcript

local namespace = vim.api.nvim_create_namespace("multilo.chat")
local ABOVE_MARKDOWN = 200
local GROUPS = { step = "MultiloQuiet", note = "MultiloQuiet", warning = "MultiloWarning", request = "MultiloSpeaker" }

function Transcript.new()
  local self = setmetatable({ buffer = page.new("multilo-chat"), steps = {} }, Transcript)
  vim.bo[self.buffer].bufhidden = "hide"
  pcall(vim.treesitter.start, self.buffer, "markdown") -- Some builds of Neovim come without parsers.
  return self
end

--- Windows that showed the end go on doing so, unless the writer is reading further up in them.
---@private
---@param write fun()
function Transcript:append(write)
  local last_line = vim.api.nvim_buf_line_count(self.buffer)
  local following = vim.tbl_filter(function(window)
    return window ~= vim.api.nvim_get_current_win() or vim.api.nvim_win_get_cursor(window)[1] == last_line
  end, vim.fn.win_findbuf(self.buffer))
  page.change(self.buffer, write)
  for _, window in ipairs(following) do
    vim.api.nvim_win_set_cursor(window, { vim.api.nvim_buf_line_count(self.buffer), vim.v.maxcol })
  end
end

---@param kind "request"|"reply"|"step"|"note"|"warning"
---@param text string
---@return integer mark
function Transcript:add(kind, text)
  local lines, mark = vim.split(text, "\r?\n"), 0
  self:append(function()
    if self.last and not (kind == "step" and self.last == "step") then
      vim.api.nvim_buf_set_lines(self.buffer, -1, -1, false, { "" })
    end
    local row = self.last and vim.api.nvim_buf_line_count(self.buffer) or 0
    vim.api.nvim_buf_set_lines(self.buffer, row, -1, false, lines)
    mark = vim.api.nvim_buf_set_extmark(self.buffer, namespace, row, 0, {
      end_row = row + #lines - 1,
      end_col = #lines[#lines],
      hl_group = GROUPS[kind],
      priority = ABOVE_MARKDOWN,
    })
  end)
  self.last = kind
  return mark
end

--- The next piece of the model's reply.
---@param text string
function Transcript:stream(text)
  if self.last ~= "reply" then
    self:add("reply", "")
  end
  self:append(function()
    vim.api.nvim_buf_set_text(self.buffer, -1, -1, -1, -1, vim.split(text, "\r?\n"))
  end)
end

--- One line, whose detail is shown on request.
---@param title string
---@param detail string
---@return multilo.Step
function Transcript:step(title, detail)
  local step = { title = title:gsub("%c+", " "), detail = detail }
  self.steps[self:add("step", "▸ " .. step.title)] = step
  return step
end

---@param row integer
---@return multilo.Step?
function Transcript:step_at(row)
  local mark = vim.api.nvim_buf_get_extmarks(self.buffer, namespace, { row, 0 }, { row, 0 }, {})[1]
  return mark and self.steps[mark[1]]
end

return Transcript
