--- How much of a file was checked: at the end of its first line, and for the status line.
local M = {}

local namespace = vim.api.nvim_create_namespace("multilo.coverage")

---@param buffer integer
function M.clear(buffer)
  vim.b[buffer].multilo = nil
  vim.api.nvim_buf_clear_namespace(buffer, namespace, 0, -1)
end

---@param status { uri: string, supported: integer, flagged: integer, unchecked: integer, text: string, model?: string }
function M.receive(status)
  local buffer = vim.uri_to_bufnr(status.uri)
  if not vim.api.nvim_buf_is_loaded(buffer) then
    return
  end
  M.clear(buffer)
  vim.b[buffer].multilo = status
  if status.supported + status.flagged + status.unchecked > 0 and vim.g.multilo_coverage ~= false then
    vim.api.nvim_buf_set_extmark(buffer, namespace, 0, 0, { virt_text = { { status.text, "MultiloQuiet" } } })
  end
  vim.cmd.redrawstatus({ bang = true })
end

---@param buffer integer
---@return string
function M.line(buffer)
  local status = vim.b[buffer].multilo
  local client = status and require("multilo.server").of(buffer)
  if not client then
    return ""
  end
  local parts = {}
  if status.supported + status.flagged + status.unchecked > 0 then
    table.insert(parts, ("✓%d ✗%d ?%d"):format(status.supported, status.flagged, status.unchecked))
  end
  parts[#parts + 1] = status.model
  for _, title in ipairs(require("multilo.progress").titles(client.id)) do
    table.insert(parts, title .. "…")
  end
  if require("multilo.question").is_waiting() then
    table.insert(parts, "a question waits")
  end
  return table.concat(parts, " · ")
end

return M
