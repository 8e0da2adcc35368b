--- What follows :Multilo.

---@class multilo.Subcommand
---@field name string
---@field about string
---@field run fun(place: multilo.Place, text: string, words: string[])
---@field complete? fun(lead: string, earlier: string[]): string[]
---@field anywhere? boolean It needs no manuscript, and is given no place.

local chat = require("multilo.chat")
local history = require("multilo.history")
local library = require("multilo.library")
local memory = require("multilo.memory")
local models = require("multilo.models")
local runs = require("multilo.runs")
local suggestions = require("multilo.suggestions")

--- A command whose outcome the server itself shows. `range` names the field of the place that it is about.
---@param command string
---@param range? "range"|"selection"
local function calling(command, range)
  return function(place)
    place:call(command, { range = range and place[range] })
  end
end

local function among(...)
  local words = { ... }
  return function()
    return words
  end
end

local function files(lead)
  return vim.tbl_map(vim.fn.fnameescape, vim.fn.getcompletion(lead, "file"))
end

local function answer(_, number)
  require("multilo.question").answer(number)
end

local function doctor()
  vim.cmd.checkhealth("multilo")
end

-- stylua: ignore
---@type multilo.Subcommand[]
return {
  { name = "run", about = "Run an agent", run = runs.run, complete = runs.complete },
  { name = "stop", about = "Stop what is running", run = runs.stop },
  { name = "answer", about = "Answer the waiting question", run = answer, anywhere = true },
  { name = "diff", about = "Show what the last run changed", run = runs.diff },
  { name = "undo", about = "Take back the last run's edits", run = runs.undo },

  { name = "chat", about = "Open the chat", run = chat.open },
  { name = "chats", about = "Start a new chat, or go back to an earlier one", run = chat.pick },
  { name = "attach", about = "Attach files to the next message", run = chat.attach, complete = files },
  { name = "memory", about = "Open a remembered fact", run = memory.open },
  { name = "forget", about = "Forget a remembered fact", run = memory.forget },

  { name = "suggest", about = "Have your model suggest rewrites", run = calling("suggest", "selection") },
  { name = "next", about = "Go to the next suggestion", run = suggestions.next },
  { name = "previous", about = "Go to the previous suggestion", run = suggestions.previous },
  { name = "accept", about = "Accept the suggestion", run = suggestions.accept, complete = among("all") },
  { name = "reject", about = "Reject the suggestion", run = suggestions.reject, complete = among("all") },

  { name = "claims", about = "List the claims by verdict", run = require("multilo.claims").list },
  { name = "coverage", about = "Say what was checked", run = calling("showCoverage") },
  { name = "source", about = "Open the cited source at its passage", run = calling("openSource", "range") },
  { name = "checked", about = "Record that you checked this citation", run = calling("markChecked", "range") },
  { name = "support", about = "Find support in the library for this sentence", run = calling("findSupport", "range") },
  { name = "judge", about = "Have your model judge the claims", run = calling("judgeClaims", "selection") },

  { name = "library", about = "Go to a source's entry", run = library.browse },
  { name = "import", about = "Add references to the library", run = library.import, complete = files },
  { name = "find", about = "Find sources for this sentence, or a topic", run = library.find, complete = among("all") },
  { name = "fetch", about = "Fetch the texts of the cited sources", run = calling("fetchSources", "selection") },
  { name = "verify", about = "Check the references against scholarly services", run = library.verify },

  { name = "history", about = "Compare with an earlier version, or restore it", run = history.versions },
  { name = "trash", about = "Show a deleted file, or restore it", run = history.trash },
  { name = "log", about = "Show the AI-use log", run = history.log, complete = among("markdown", "csv") },

  { name = "model", about = "Choose a model", run = models.choose, complete = models.complete },
  { name = "key", about = "Give an API key", run = models.set_key },
  { name = "set", about = "Change a setting", run = require("multilo.settings").set, anywhere = true },
  { name = "count", about = "Count characters, words and tokens", run = calling("count", "selection") },
  { name = "trust", about = "Trust this project", run = calling("trustProject") },
  { name = "install-judge", about = "Download the on-device judge", run = calling("installJudge") },
  { name = "doctor", about = "Say what was found, and what is missing", run = doctor, anywhere = true },
  { name = "messages", about = "Show the messages so far", run = require("multilo.notice").list, anywhere = true },
}
