if vim.g.loaded_multilo then
  return
end
vim.g.loaded_multilo = true

if vim.fn.has("nvim-0.11") == 0 then
  vim.notify("multilo needs Neovim 0.11 or later.", vim.log.levels.WARN)
  return
end

local is_selection = false
local group = vim.api.nvim_create_augroup("multilo", {})

vim.api.nvim_create_user_command("Multilo", function(call)
  require("multilo.command").run(call, is_selection)
end, {
  nargs = "*",
  range = true,
  desc = "Claim Check, agents and chat",
  complete = function(lead, line, column)
    return require("multilo.command").complete(lead, line:sub(1, column))
  end,
})

-- A command is told only the lines of its range, so :'<,'> looks like :3,3 unless it is seen being typed.
vim.api.nvim_create_autocmd("CmdlineLeave", {
  group = group,
  pattern = ":",
  callback = function()
    is_selection = vim.startswith(vim.fn.getcmdline(), "'<,'>")
  end,
})

for event, notify in pairs({
  LspProgress = function(fired)
    require("multilo.progress").receive(fired.data.client_id, fired.data.params)
  end,
  LspDetach = function(fired)
    require("multilo.marks").clear(fired.buf)
    require("multilo.status").clear(fired.buf)
  end,
}) do
  vim.api.nvim_create_autocmd(event, {
    group = group,
    callback = function(fired)
      local client = vim.lsp.get_client_by_id(fired.data.client_id)
      if client and client.name == "multilo" then
        notify(fired)
      end
    end,
  })
end

for name in ("run stop undo diff answer chat suggest accept reject next previous claims history model"):gmatch("%S+") do
  vim.keymap.set({ "n", "x" }, ("<Plug>(multilo-%s)"):format(name), ("<Cmd>Multilo %s<CR>"):format(name))
end

for name, link in pairs({
  Removed = "Removed",
  Struck = "DiagnosticDeprecated",
  Added = "DiffAdd",
  Edited = "DiffChange",
  Quiet = "Comment",
  Speaker = "Title",
  Key = "Special",
  Warning = "DiagnosticWarn",
  Meter1 = "DiagnosticHint",
  Meter2 = "DiagnosticOk",
  Meter3 = "DiagnosticWarn",
  Meter4 = "DiagnosticInfo",
  Meter5 = "DiagnosticError",
}) do
  vim.api.nvim_set_hl(0, "Multilo" .. name, { link = link, default = true })
end
