local M = {}

--- For a status line: the citations' counts, the model, and what is running. Empty where the server is not at work.
---@param buffer? integer
---@return string
function M.status(buffer)
  return require("multilo.status").line(buffer or vim.api.nvim_get_current_buf())
end

return M
