local M = {}

--- Changes a setting until Neovim quits. The server checks it, and names what is wrong.
---@param words string `NAME VALUE`, where the value is JSON or a plain word. Without one, the setting is dropped.
function M.set(_, words)
  local name, text = words:match("^([^%s=]*)[%s=]*(.*)")
  if name == "" then
    return require("multilo.notice").warn("Name a setting and its value, as in :Multilo set mode deep")
  end
  local is_json, value = pcall(vim.json.decode, text)
  value = text == "" and vim.NIL or (not is_json and text) or value
  local change = { multilo = { [name] = value } }
  vim.lsp.config("multilo", { settings = change })
  for _, client in ipairs(vim.lsp.get_clients({ name = "multilo" })) do
    client.settings = vim.tbl_deep_extend("force", client.settings, change)
    client:notify("workspace/didChangeConfiguration", { settings = client.settings })
  end
end

return M
