--- :Multilo
local subcommands = require("multilo.subcommands")

local M = {}

---@param name string
---@return multilo.Subcommand?
local function named(name)
  return vim.iter(subcommands):find(function(subcommand)
    return subcommand.name == name
  end)
end

---@param call vim.api.keyset.create_user_command.command_args
---@param is_selection boolean
function M.run(call, is_selection)
  local name, text = vim.trim(call.args):match("^(%S*)%s*(.*)")
  local subcommand = named(name)
  require("multilo.notice").dismiss()
  if name ~= "" and not subcommand then
    return require("multilo.notice").warn((":Multilo has no “%s”. Alone, it lists what it has."):format(name))
  end
  local needs_place = not (subcommand and subcommand.anywhere)
  local place = needs_place and require("multilo.place").here(call, is_selection) or nil
  if needs_place and not place then
    return
  end
  local function run(chosen)
    chosen.run(place, text, vim.list_slice(call.fargs, 2))
  end
  if subcommand then
    return run(subcommand)
  end
  require("multilo.picker").pick(subcommands, {
    prompt = "Multilo",
    label = function(one)
      return ("%-14s %s"):format(one.name, one.about)
    end,
  }, run)
end

---@param lead string The word being completed.
---@param line string The command line up to the cursor.
---@return string[]
function M.complete(lead, line)
  local words = vim.split(line:sub(1, #line - #lead):match("Mu%a*%s+(.*)") or "", "%s+", { trimempty = true })
  local subcommand, offered = named(words[1]), {}
  if #words == 0 then
    offered = vim.tbl_map(function(one)
      return one.name
    end, subcommands)
  elseif subcommand and subcommand.complete then
    offered = subcommand.complete(lead, vim.list_slice(words, 2))
  end
  return vim.tbl_filter(function(word)
    return vim.startswith(word, lead)
  end, offered)
end

return M
