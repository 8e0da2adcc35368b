--- Where the server is started, and for which files.
local M = {}

local BOILERPLATE = vim.regex(
  [[\c\v^(readme|licen[cs]e|copying|change(log|s)|news|contribut(ing|ors)|authors|code.of.conduct|security|agents)(\.|$)]]
)

---@param name string
local function marks_project(name)
  return name == ".multilo" or name == ".git" or vim.endswith(name, ".bib")
end

--- Nil for a buffer that is no file. The server looks further up for a main file that includes this one.
---@param buffer integer
---@return string?
function M.root(buffer)
  local name = vim.api.nvim_buf_get_name(buffer)
  if name == "" or vim.bo[buffer].buftype ~= "" or name:match("^%w%w+://") then
    return nil
  end
  local folder = vim.fs.dirname(name)
  local marker = vim.fs.find(marks_project, { path = folder, upward = true, stop = vim.uv.os_homedir() })[1]
  return marker and vim.fs.dirname(marker) or folder
end

--- A README and its like don't, unless they declare a bibliography. They do join a server that is running.
---@param buffer integer
---@param root string
function M.wakes_server(buffer, root)
  return not BOILERPLATE:match_str(vim.fs.basename(vim.api.nvim_buf_get_name(buffer)))
    or vim.iter(vim.api.nvim_buf_get_lines(buffer, 0, 100, false)):any(function(line)
      return vim.startswith(line, "bibliography:")
    end)
    or vim.iter(vim.lsp.get_clients({ name = "multilo" })):any(function(client)
      return client.root_dir == root
    end)
end

return M
