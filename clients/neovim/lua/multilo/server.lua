--- Finds the server of a buffer, and calls its commands.
local notice = require("multilo.notice")

local M = {}

local START_MILLISECONDS = 20000
local COMPLETION_MILLISECONDS = 3000

--- JSON's null is nil in Neovim 0.11, and vim.NIL, which is true, from 0.12.
function M.without_nulls(value)
  if type(value) == "table" then
    return vim.tbl_map(M.without_nulls, value)
  elseif value ~= vim.NIL then
    return value
  end
end

---@param buffer integer
---@return vim.lsp.Client?
function M.of(buffer)
  return vim.lsp.get_clients({ name = "multilo", bufnr = buffer })[1]
end

--- Starts the server if the buffer has none, as when the writer asks for something in a README.
---@param buffer integer
---@return vim.lsp.Client? client
---@return string? why_not
function M.start(buffer)
  if not M.of(buffer) then
    local config, root = assert(vim.lsp.config.multilo), require("multilo.project").root(buffer)
    if not (root and vim.list_contains(config.filetypes, vim.bo[buffer].filetype)) then
      return nil, "Open a manuscript first: a saved Markdown, LaTeX, Typst or text file."
    end
    local id = vim.lsp.start(vim.tbl_extend("force", config, { root_dir = root }), { bufnr = buffer, silent = true })
    vim.wait(START_MILLISECONDS, function()
      return not (id and vim.lsp.get_client_by_id(id)) or M.of(buffer) ~= nil
    end)
  end
  return M.of(buffer), "The server did not start. :checkhealth multilo says why."
end

--- A failure is shown to the writer, and `on_result` is then not called.
---@param client vim.lsp.Client
---@param command string
---@param arguments table
---@param on_result? fun(result: any)
function M.call(client, command, arguments, on_result)
  local params = { command = "multilo." .. command, arguments = { arguments } }
  local sent = not client:is_stopped()
    and client:request("workspace/executeCommand", params, function(failure, result)
      if failure then
        notice.warn(failure.message)
      elseif on_result then
        on_result(M.without_nulls(result))
      end
    end)
  if not sent then
    notice.warn("The server has stopped. :edit starts it again.")
  end
end

--- For completion, which has to wait for its answer: one field of each item that a command lists.
---@param command string
---@param field string
---@return string[]
function M.names(command, field)
  local buffer = vim.api.nvim_win_get_buf(require("multilo.place").window())
  local client = M.of(buffer)
  local params = { command = "multilo." .. command, arguments = { { uri = vim.uri_from_bufnr(buffer) } } }
  local reply = client and client:request_sync("workspace/executeCommand", params, COMPLETION_MILLISECONDS, buffer)
  return vim.tbl_map(function(item)
    return item[field]
  end, reply and reply.result or {})
end

return M
