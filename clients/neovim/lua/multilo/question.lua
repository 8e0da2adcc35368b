--- The server's questions. Each waits in a corner until the writer turns to it, so no keystroke answers by accident.
local notice = require("multilo.notice")
local page = require("multilo.page")

local M = {}

---@class multilo.Question
---@field id string
---@field text string
---@field choices string[]
---@field detail string
---@field client_id integer
---@field asker thread

---@type multilo.Question[]
local waiting = {}
local corner, fits, first_choice_row
local draw

---@param question multilo.Question
---@param choice? string
local function settle(question, choice)
  local was_shown = question == waiting[1]
  waiting = vim.tbl_filter(function(other)
    return other ~= question
  end, waiting)
  if was_shown then
    draw()
  end
  coroutine.resume(question.asker, choice)
end

---@param question multilo.Question
local function blocks_of(question)
  local blocks = { { question.text }, { "" } }
  if question.detail ~= "" then
    local is_diff = question.detail:find("\n@@ ")
    for _, line in ipairs(page.lines(question.detail)) do
      table.insert(blocks, { line, is_diff and ({ ["+"] = "Added", ["-"] = "Removed" })[line:sub(1, 1)] or nil })
    end
    table.insert(blocks, { "" })
  end
  for number, choice in ipairs(question.choices) do
    table.insert(blocks, { ("%d  %s"):format(number, (choice:gsub("%c+", " "))), "MultiloKey" })
  end
  return blocks
end

function draw()
  local question = waiting[1]
  vim.cmd.redrawstatus({ bang = true })
  if not question then
    return corner:close()
  end
  local frame = { title = " Multilo asks ", footer = " :Multilo answer [NUMBER] ", focusable = true }
  fits = corner:show(blocks_of(question), frame)
  if not corner:is_open() then
    return
  elseif not fits then
    vim.api.nvim_win_set_config(corner.window, { footer = " There is more: :Multilo answer " })
  end
  first_choice_row = vim.api.nvim_buf_line_count(corner.buffer) - #question.choices + 1
  local function choose(number)
    if question.choices[number] then
      settle(question, question.choices[number])
    end
  end
  local keys = {
    ["<CR>"] = {
      "Choose this answer",
      function()
        choose(vim.fn.line(".") - first_choice_row + 1)
      end,
    },
    q = {
      "Give no answer",
      function()
        settle(question, nil)
      end,
    },
    ["<Esc>"] = { "Answer later", draw },
  }
  for number = 1, math.min(#question.choices, 9) do
    keys[tostring(number)] = {
      question.choices[number],
      function()
        choose(number)
      end,
    }
  end
  page.map(corner.buffer, keys)
end
corner = require("multilo.corner").new("NE", draw)

--- Neovim runs a request's handler in a coroutine, so this can wait while the editor goes on.
---@param question multilo.Question
---@param client vim.lsp.Client
function M.ask(question, client)
  question.client_id, question.asker = client.id, coroutine.running()
  table.insert(waiting, question)
  if #waiting == 1 then
    draw()
  end
  return coroutine.yield() or vim.NIL
end

---@param field string
local function withdraw_where(field, value)
  for _, question in ipairs(waiting) do
    if question[field] == value then
      settle(question, nil)
    end
  end
end

---@param params lsp.CancelParams
function M.withdraw(params)
  withdraw_where("id", params.id)
end

---@param client_id integer
function M.withdraw_all(client_id)
  withdraw_where("client_id", client_id)
end

function M.is_waiting()
  return #waiting > 0
end

--- With a number, gives that answer, provided that the whole question is on the screen. Otherwise goes to its window.
---@param number string
function M.answer(number)
  local question = waiting[1]
  if not question then
    return notice.tell("No question is waiting.")
  end
  local choice = question.choices[tonumber(number)]
  if choice and fits and corner:is_open() then
    return settle(question, choice)
  end
  draw()
  vim.api.nvim_set_current_win(corner.window)
  vim.api.nvim_win_set_config(corner.window, { footer = " NUMBER · Esc later · q " })
  page.dress(corner.window, { cursorline = true })
  vim.api.nvim_win_set_cursor(corner.window, { fits and first_choice_row or 1, 0 })
end

return M
