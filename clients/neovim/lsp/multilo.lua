--- A handler that loads its module when the first such message comes.
---@param module string
---@param name string
---@return lsp.Handler
local function handler(module, name)
  return function(_, params, context)
    local server = require("multilo.server")
    return require("multilo." .. module)[name](
      server.without_nulls(params),
      vim.lsp.get_client_by_id(context.client_id)
    )
  end
end

---@type vim.lsp.Config
return {
  cmd = { "multilo-ls", "serve" },
  filetypes = { "markdown", "pandoc", "quarto", "rmd", "tex", "plaintex", "rnoweb", "typst", "text", "bib" },
  root_dir = function(buffer, start_in)
    local project = require("multilo.project")
    local root = project.root(buffer)
    if root and project.wakes_server(buffer, root) then
      start_in(root)
    end
  end,
  before_init = function(params, config)
    params.initializationOptions = { ui = true, settings = config.settings }
  end,
  handlers = {
    ["multilo/ask"] = handler("question", "ask"),
    ["$/cancelRequest"] = handler("question", "withdraw"),
    ["multilo/event"] = handler("chat", "receive"),
    ["multilo/marks"] = handler("marks", "draw"),
    ["multilo/status"] = handler("status", "receive"),
    ["window/showMessage"] = handler("notice", "receive"),
    ["workspace/applyEdit"] = handler("edits", "apply"),
    ["workspace/executeCommand"] = function(failure)
      if failure then
        require("multilo.notice").warn(failure.message)
      end
    end,
  },
  on_exit = vim.schedule_wrap(function(_, _, client_id)
    require("multilo.question").withdraw_all(client_id)
    require("multilo.chat").abandon(client_id)
    require("multilo.progress").forget(client_id)
  end),
}
