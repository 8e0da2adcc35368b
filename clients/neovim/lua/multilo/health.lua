local M = {}

local DOCTOR_MILLISECONDS = 60000

local function check_setup()
  local command = vim.lsp.config.multilo.cmd
  if type(command) == "table" and vim.fn.executable(command[1]) == 0 then
    vim.health.error(("`%s` is not found."):format(command[1]), {
      "Install multilo-ls, and put it on your PATH.",
      "Or name it: vim.lsp.config('multilo', { cmd = { '/path/to/multilo-ls', 'serve' } })",
    })
  elseif type(command) == "table" then
    local version = vim.system({ command[1], "--version" }, { text = true }):wait()
    local report = version.code == 0 and vim.health.ok or vim.health.error
    report(("%s: %s"):format(vim.fn.exepath(command[1]), vim.trim(version.stdout .. version.stderr)))
  end
  if vim.lsp.is_enabled and not vim.lsp.is_enabled("multilo") then
    vim.health.warn("The server starts only when you use :Multilo.", "Add vim.lsp.enable('multilo') to init.lua.")
  end
end

---@param client vim.lsp.Client
local function check_project(client)
  local buffer = next(client.attached_buffers)
  local params = { command = "multilo.doctor", arguments = { { uri = buffer and vim.uri_from_bufnr(buffer) } } }
  local reply = client:request_sync("workspace/executeCommand", params, DOCTOR_MILLISECONDS, buffer)
  if not (reply and reply.result) then
    return vim.health.error(reply and reply.err.message or "The server did not answer.")
  end
  for _, symptom in ipairs(reply.result) do
    local found = ("%s: %s"):format(symptom.topic, symptom.found)
    if symptom.advice == "" then
      vim.health.ok(found)
    else
      vim.health.warn(found, symptom.advice)
    end
  end
end

function M.check()
  vim.health.start("Set-up")
  check_setup()
  local clients = vim.lsp.get_clients({ name = "multilo" })
  if #clients == 0 then
    vim.health.info("No server is running. Open a manuscript, and check again to see what is found in its project.")
  end
  for _, client in ipairs(clients) do
    vim.health.start(vim.fs.basename(client.root_dir or "Project"))
    check_project(client)
  end
end

return M
