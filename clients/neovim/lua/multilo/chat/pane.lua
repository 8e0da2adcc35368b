--- The chat's split: a transcript above a prompt.
local page = require("multilo.page")

local M = {}

local WIDEST, PROMPT_HEIGHT = 64, 4
local SEND = "<Cmd>lua require('multilo.chat.pane').send()<CR>"
local LOOK = { wrap = true, linebreak = true, winfixwidth = true, conceallevel = 0, foldenable = false }

local transcript_window, prompt_window, prompt

---@type multilo.Conversation?
M.conversation = nil

function M.is_open()
  return vim.list_contains(vim.api.nvim_tabpage_list_wins(0), prompt_window)
end

function M.shows_run()
  return M.is_open() and M.conversation ~= nil and M.conversation.is_running
end

function M.close()
  local windows = { prompt_window, transcript_window }
  prompt_window, transcript_window = nil, nil
  for _, window in ipairs(windows) do
    pcall(vim.api.nvim_win_close, window, true) -- It may be closed already, or the last window.
  end
  require("multilo.progress").draw()
end

local KEYS = { q = { "Close the chat", M.close }, ["<C-c>"] = { "Stop the run", "<Cmd>Multilo stop<CR>" } }

function M.send()
  local text = vim.trim(table.concat(vim.api.nvim_buf_get_lines(prompt, 0, -1, false), "\n"))
  local place = text ~= "" and require("multilo.place").here()
  if place then
    vim.api.nvim_buf_set_lines(prompt, 0, -1, false, {})
    require("multilo.chat").send(place, text)
  end
end

--- The keys that Enter stands for in Insert mode.
local function send_or_complete()
  local close_menu = vim.fn.pumvisible() == 1 and "<C-y>" or ""
  return vim.fn.complete_info({ "selected" }).selected >= 0 and close_menu or close_menu .. SEND
end

--- Neovim hides diagnostics that come in Insert mode, until it is left in their own buffer, which from here it never is.
---@param buffer integer
local function keep_squiggles(buffer)
  vim.api.nvim_create_autocmd("BufEnter", {
    buffer = buffer,
    callback = function()
      local own = { update_in_insert = assert(vim.diagnostic.config()).update_in_insert }
      vim.diagnostic.config({ update_in_insert = true })
      vim.api.nvim_create_autocmd("BufLeave", {
        buffer = buffer,
        once = true,
        callback = function()
          vim.diagnostic.config(own)
        end,
      })
    end,
  })
end

local function new_prompt()
  local buffer = vim.api.nvim_create_buf(false, true)
  vim.bo[buffer].completeopt = "menuone,noselect"
  vim.bo[buffer].filetype = "multilo-prompt"
  page.map(buffer, vim.tbl_extend("error", KEYS, { ["<CR>"] = { "Send", SEND } }))
  vim.keymap.set("i", "<CR>", send_or_complete, { buffer = buffer, expr = true, desc = "Send" })
  vim.keymap.set("i", "<C-c>", "<Esc><Cmd>Multilo stop<CR>", { buffer = buffer, desc = "Stop the run" })
  vim.keymap.set(
    "i",
    "<Tab>",
    "pumvisible() ? '<C-n>' : '<Tab>'",
    { buffer = buffer, expr = true, replace_keycodes = false }
  )
  vim.api.nvim_create_autocmd({ "TextChangedI", "TextChangedP" }, {
    buffer = buffer,
    callback = require("multilo.chat.completion").offer,
  })
  keep_squiggles(buffer)
  return buffer
end

local function show_step()
  local step = M.conversation and M.conversation.transcript:step_at(vim.fn.line(".") - 1)
  if step then
    page.show(step.title, { { step.detail } })
  end
end

---@param buffer integer
local function open_windows(buffer)
  M.close()
  prompt = prompt and vim.api.nvim_buf_is_loaded(prompt) and prompt or new_prompt()
  local width = math.min(WIDEST, math.floor(vim.o.columns * 0.45))
  transcript_window = vim.api.nvim_open_win(buffer, false, { split = "right", win = -1, width = width })
  prompt_window =
    vim.api.nvim_open_win(prompt, false, { split = "below", win = transcript_window, height = PROMPT_HEIGHT })
  vim.api.nvim_create_autocmd("WinClosed", {
    group = vim.api.nvim_create_augroup("multilo.chat.pane", {}),
    pattern = { tostring(transcript_window), tostring(prompt_window) },
    callback = vim.schedule_wrap(function(closed)
      if vim.list_contains({ transcript_window, prompt_window }, tonumber(closed.match)) then
        M.close()
      end
    end),
  })
end

--- The bars around the prompt.
---@param enclosed string[] What goes with the next message.
function M.label(enclosed)
  local conversation = M.conversation
  if conversation and prompt_window and vim.api.nvim_win_is_valid(prompt_window) then
    local meter = conversation.meter and require("multilo.chat.meter").bar(conversation.meter) or ""
    local keys = conversation.is_running and "Working… CTRL-C stops" or "Enter sends · /help"
    local with = #enclosed > 0 and "With " .. page.escaped(table.concat(enclosed, ", ")) or keys
    page.dress(prompt_window, { winbar = ("%%<%s%%= %s"):format(with, meter) })
  end
end

--- The cursor stays where it is.
---@param conversation multilo.Conversation
function M.show(conversation)
  local buffer = conversation.transcript.buffer
  if not M.is_open() then
    open_windows(buffer)
  end
  M.conversation = conversation
  vim.api.nvim_win_set_buf(transcript_window, buffer)
  for window, name in pairs({ [transcript_window] = "Multilo chat", [prompt_window] = "Message" }) do
    page.dress(window, LOOK)
    page.dress(window, { number = false, relativenumber = false, signcolumn = "no", spell = false, statusline = name })
  end
  page.dress(transcript_window, { smoothscroll = true })
  page.dress(prompt_window, { winfixheight = true })
  page.map(
    buffer,
    vim.tbl_extend("error", KEYS, { ["<CR>"] = { "Show this step", show_step }, i = { "Write", M.focus } })
  )
  vim.api.nvim_win_set_cursor(transcript_window, { vim.api.nvim_buf_line_count(buffer), vim.v.maxcol })
  require("multilo.progress").draw()
end

function M.focus()
  vim.api.nvim_set_current_win(prompt_window)
  vim.cmd.startinsert({ bang = true })
end

return M
