--- Chats. A run from :Multilo run or a code action is one too, so it can be read and followed up.
local Conversation = require("multilo.chat.conversation")
local enclosures = require("multilo.chat.enclosures")
local notice = require("multilo.notice")
local pane = require("multilo.chat.pane")
local picker = require("multilo.picker")

local M = {}

local LONGEST_ANSWER_IN_A_NOTICE = 240

---@type table<string, multilo.Conversation> By id.
local conversations = {}
---@type table<integer, string> The id of the chat that each server last worked in.
local latest = {}

---@param id? string
---@return multilo.Conversation?
local function known(id)
  local conversation = conversations[id]
  return conversation and vim.api.nvim_buf_is_loaded(conversation.transcript.buffer) and conversation or nil
end

---@param conversation multilo.Conversation
local function show(conversation)
  latest[conversation.client.id] = conversation.id
  pane.show(conversation)
  pane.label(enclosures.names())
end

--- Shows that chat, or without an id a new one.
---@param place multilo.Place
---@param id? string
---@param on_shown fun(conversation: multilo.Conversation)
local function open(place, id, on_shown)
  local conversation = known(id)
  if conversation and conversation.client == place.client then
    show(conversation)
    return on_shown(conversation)
  end
  place:call("openChat", { chatId = id }, function(chat)
    conversations[chat.chatId] = Conversation.new(place.client, chat.chatId)
    conversations[chat.chatId]:replay(chat.lines)
    open(place, chat.chatId, on_shown)
  end)
end

local function focus()
  picker.after_typing(pane.focus)
end

--- How a run ended, for a writer who is not looking at its chat.
---@param conversation multilo.Conversation
local function report(conversation, result)
  if #result.answer > LONGEST_ANSWER_IN_A_NOTICE and not pane.is_open() and vim.fn.getcmdwintype() == "" then
    return show(conversation)
  end
  local next_steps = result.diff ~= "" and ":Multilo diff shows the edits, :Multilo undo takes them back." or ""
  local told = vim.tbl_filter(function(part)
    return part ~= ""
  end, { result.answer, result.summary, next_steps, result.usage })
  if #told > 0 then
    notice.tell(table.concat(told, "\n"), result.status == "failed")
  end
end

---@param message { chatId: string, event: table }
---@param client vim.lsp.Client
function M.receive(message, client)
  local conversation, event = known(message.chatId) or Conversation.new(client, message.chatId), message.event
  conversations[conversation.id] = conversation
  conversation:receive(event)
  local is_seen = pane.is_open() and pane.conversation == conversation
  if event.type == "started" and not pane.is_open() then
    latest[client.id] = conversation.id
  elseif event.type == "notice" and event.severity ~= "info" and not is_seen then
    notice.warn(event.message)
  elseif event.type == "finished" then
    require("multilo.edits").reload_unchanged_buffers()
    if not is_seen then
      report(conversation, event)
    end
  end
  if is_seen and event.type ~= "text" and event.type ~= "reasoning" then
    pane.label(enclosures.names())
  end
end

---@param place multilo.Place
---@param words string `[mode=…] [model=…] MESSAGE`
function M.send(place, words)
  local options, text = require("multilo.runs").options(words)
  local message = vim.tbl_extend("keep", enclosures.take(), options, { text = text, range = place.range })
  open(place, latest[place.client.id], function(conversation)
    if vim.startswith(text, "/") and text:match("^/%S+$") then
      conversation.transcript:add("note", text)
    end
    place:call("sendChat", vim.tbl_extend("error", message, { chatId = conversation.id }), function(result)
      if result.status == "steered" and result.summary ~= "" then
        conversation.transcript:add("note", result.summary)
      elseif result.status == "steered" and conversation.is_running then
        conversation.transcript:add("note", "The run takes your message up at its next step.")
      end
    end)
  end)
end

--- With a message, sends it and leaves the cursor in the manuscript.
---@param place multilo.Place
---@param words string
function M.open(place, words)
  enclosures.select(place)
  if words ~= "" then
    M.send(place, words)
  else
    open(place, latest[place.client.id], focus)
  end
end

---@param place multilo.Place
function M.pick(place)
  place:call("listChats", {}, function(chats)
    table.insert(chats, 1, { title = "New chat" })
    picker.pick(chats, {
      prompt = "Open which chat?",
      label = function(chat)
        return (chat.time and picker.minute(chat.time) .. "  " or "") .. chat.title
      end,
    }, function(chat)
      open(place, chat.chatId, focus)
    end)
  end)
end

---@param place multilo.Place
---@param names string[]
function M.attach(place, _, names)
  if #names == 0 then
    return notice.warn("Name the files to attach.")
  end
  for _, name in ipairs(names) do
    local uri = require("multilo.library").file_uri(name)
    if not uri then
      return notice.warn(("There is no file %s."):format(name))
    end
    enclosures.attach(uri)
  end
  open(place, latest[place.client.id], focus)
end

--- For when a server has gone. Its chats are read from disk again by the next one.
---@param client_id integer
function M.abandon(client_id)
  for id in pairs(conversations) do
    local conversation = known(id)
    if conversation and conversation.client.id == client_id and conversation.is_running then
      conversation:receive({ type = "finished", status = "failed", summary = "The server has stopped.", usage = "" })
    end
  end
  pane.label(enclosures.names())
end

return M
