--- What the server is working on. Neovim collects progress, but shows none.
local M = {}

local BRIEF_MILLISECONDS = 400
local LONGEST_LINE = 40

---@type table<string|integer, { client_id: integer, title: string, message?: string, can_stop?: boolean, is_due?: boolean }>
local jobs = {}

---@param client_id integer
---@return string[]
function M.titles(client_id)
  local titles = {}
  for _, job in vim.spairs(jobs) do
    if job.client_id == client_id then
      table.insert(titles, job.title)
    end
  end
  return titles
end

function M.draw()
  local lines = {}
  for _, job in vim.spairs(jobs) do
    if job.is_due and not (job.can_stop and require("multilo.chat.pane").shows_run()) then
      local line = job.title .. (job.message and ": " .. job.message:gsub("%c+", " ") or "")
      table.insert(lines, vim.fn.strcharpart(line, 0, LONGEST_LINE) .. "…")
    end
  end
  require("multilo.notice").show_activities(lines)
  vim.cmd.redrawstatus({ bang = true })
end

---@param client_id integer
---@param params lsp.ProgressParams
function M.receive(client_id, params)
  local report = require("multilo.server").without_nulls(params.value)
  if report.kind == "begin" then
    local job = { client_id = client_id, title = report.title:gsub("^Multilo: ", ""), can_stop = report.cancellable }
    jobs[params.token] = job
    vim.defer_fn(function()
      job.is_due = true
      M.draw()
    end, BRIEF_MILLISECONDS)
  elseif report.kind == "end" then
    jobs[params.token] = nil
  elseif jobs[params.token] then
    jobs[params.token].message = report.message
  end
  M.draw()
end

--- Cancels all that can be: runs, and other work that calls a model.
---@param client vim.lsp.Client
---@return integer count
function M.cancel(client)
  local count = 0
  for token, job in pairs(jobs) do
    if job.client_id == client.id and job.can_stop then
      client:notify("window/workDoneProgress/cancel", { token = token })
      count = count + 1
    end
  end
  return count
end

---@param client_id integer
function M.forget(client_id)
  for token, job in pairs(jobs) do
    jobs[token] = job.client_id ~= client_id and job or nil
  end
  M.draw()
end

return M
