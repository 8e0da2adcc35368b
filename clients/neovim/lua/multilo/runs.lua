local notice = require("multilo.notice")

local M = {}

--- Takes the leading mode=… and model=… off what was typed.
---@param words string
---@return { mode?: string, model?: string } options
---@return string rest
function M.options(words)
  local name, value, rest = words:match("^(model?)=(%S+)%s*(.*)")
  if not name then
    return {}, words
  end
  local options, text = M.options(rest)
  return vim.tbl_extend("keep", options, { [name] = value }), text
end

---@param place multilo.Place
---@param words string `[AGENT] [mode=…] [model=…] [INSTRUCTION]`
function M.run(place, words)
  local before, named = M.options(words)
  local name, after_name = named:match("^(%S*)%s*(.*)")
  local options, instruction = M.options(after_name)

  local function start(agent, text)
    local request = { agent = agent, instruction = text, range = place.range }
    place:call("runAgent", vim.tbl_extend("force", before, options, request))
  end

  local function start_when_instructed(agent)
    if (agent.asks or "") == "" then
      return start(agent.name)
    end
    vim.ui.input({ prompt = agent.asks .. " " }, function(text)
      if text and vim.trim(text) ~= "" then
        start(agent.name, text)
      end
    end)
  end

  if instruction ~= "" then
    start(name, instruction)
  elseif name ~= "" then
    place:call("listAgents", {}, function(agents)
      local agent = vim.iter(agents):find(function(one)
        return one.name == name
      end)
      start_when_instructed(agent or { name = name })
    end)
  else
    place:pick("listAgents", {
      prompt = "Run which agent?",
      label = function(agent)
        return ("%-19s %s"):format(agent.name, agent.description)
      end,
    }, start_when_instructed)
  end
end

---@param lead string
---@param earlier string[] The words before it.
function M.complete(lead, earlier)
  local server = require("multilo.server")
  if vim.startswith(lead, "model=") then
    return vim.tbl_map(function(name)
      return "model=" .. name
    end, server.names("listModels", "name"))
  end
  local _, named = M.options(table.concat(earlier, " "))
  if named == "" and not vim.startswith(lead, "mode") then
    return server.names("listAgents", "name")
  end
  return { "mode=light", "mode=standard", "mode=deep", "model=" }
end

---@param place multilo.Place
function M.stop(place)
  local cancelled = require("multilo.progress").cancel(place.client)
  place:call("stopRun", {}, function(stopped)
    if cancelled + stopped == 0 then
      notice.tell("Nothing is running.")
    end
  end)
end

---@param place multilo.Place
function M.undo(place)
  place:call("undoRun", {}, require("multilo.edits").reload_unchanged_buffers)
end

---@param place multilo.Place
function M.diff(place)
  place:call("showRun", {}, function(changes)
    if #changes == 0 then
      notice.tell("The last run left no change.")
    end
    for _, change in ipairs(changes) do
      require("multilo.diff").open(change.uri, change.before, "Without the last run")
    end
  end)
end

return M
