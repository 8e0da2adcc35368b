--- One chat: turns the server's events into its transcript.
local Transcript = require("multilo.chat.transcript")

---@class multilo.Conversation
---@field id string
---@field client vim.lsp.Client
---@field transcript multilo.Transcript
---@field is_running boolean
---@field meter? { window: integer, parts: table<string, integer> }
---@field private tools table<string, multilo.Step>
---@field private thinking? multilo.Step
local Conversation = {}
Conversation.__index = Conversation

---@param client vim.lsp.Client
---@param id string
function Conversation.new(client, id)
  local fields = { client = client, id = id, transcript = Transcript.new(), tools = {}, is_running = false }
  return setmetatable(fields, Conversation)
end

local on = {}

function on:started()
  self.is_running = true
end

function on:said(event)
  self.transcript:add("request", "❯ " .. event.text)
end

function on:text(event)
  self.transcript:stream(event.text)
end

function on:reasoning(event)
  self.thinking = self.thinking or self.transcript:step("Thinking", "")
  self.thinking.detail = self.thinking.detail .. event.text
end

function on:toolUse(event)
  self.tools[event.id] = self.transcript:step(event.title, ("%s %s"):format(event.name, event.arguments))
end

function on:toolResult(event)
  local step = self.tools[event.id]
  if step then
    step.detail = step.detail .. "\n\n" .. event.text
  end
  if event.failed then
    self.transcript:step("Failed: " .. event.text:match("[^\n]*"), event.text)
  end
end

function on:notice(event)
  self.transcript:add(vim.list_contains({ "warning", "error" }, event.severity) and "warning" or "note", event.message)
end

function on:summarized(event)
  self.transcript:step("The model now has a summary of what is above", event.summary)
end

function on:meter(event)
  self.meter = event
end

function on:finished(event)
  self.is_running = false
  local told = vim.trim(event.summary .. "\n" .. event.usage)
  if told ~= "" then
    self.transcript:add(event.status == "failed" and "warning" or "note", told)
  end
end

---@param event table
function Conversation:receive(event)
  if event.type ~= "reasoning" then
    self.thinking = nil
  end
  if on[event.type] then
    on[event.type](self, event)
  end
end

--- Writes out what was said in an earlier chat.
---@param lines { kind: string, text: string, title: string }[]
function Conversation:replay(lines)
  for _, line in ipairs(lines) do
    if line.kind == "request" then
      on.said(self, line)
    elseif line.kind == "summary" then
      on.summarized(self, { summary = line.text })
    elseif line.kind == "result" then
      self.transcript:step(line.title, line.text)
    else
      self.transcript:add(line.kind, line.text)
    end
  end
end

return Conversation
