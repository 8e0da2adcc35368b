--- Applies an agent's edits. Neovim's own handler prints a line for each stale one, which can stop at "Press ENTER".
local M = {}

---@param params lsp.ApplyWorkspaceEditParams
---@param client vim.lsp.Client
---@return lsp.ApplyWorkspaceEditResult
function M.apply(params, client)
  for _, change in ipairs(params.edit.documentChanges or {}) do
    local document = change.textDocument
    if document and document.version then
      if vim.lsp.util.buf_versions[vim.uri_to_bufnr(document.uri)] ~= document.version then
        return { applied = false, failureReason = "The buffer has changed." }
      end
    end
  end
  local applied, failure = pcall(vim.lsp.util.apply_workspace_edit, params.edit, client.offset_encoding)
  return { applied = applied, failureReason = failure }
end

--- The server writes to disk what it doesn't know to be open, such as a table of data.
function M.reload_unchanged_buffers()
  for _, buffer in ipairs(vim.fn.getbufinfo({ bufloaded = 1, buflisted = 1 })) do
    if vim.o.autoread and buffer.changed == 0 and vim.uv.fs_stat(buffer.name) and vim.fn.getcmdwintype() == "" then
      vim.cmd.checktime({ tostring(buffer.bufnr), mods = { silent = true } })
    end
  end
end

return M
