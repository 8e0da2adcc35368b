--- An earlier text beside its file, in diff mode, in a tab of its own.
local page = require("multilo.page")

local M = {}

---@param uri string
---@param text string
---@param title string
---@param restore? fun()
function M.open(uri, text, title, restore)
  require("multilo.picker").after_typing(function()
    local name = vim.uri_to_fname(uri)
    local earlier = page.new(vim.filetype.match({ filename = name }))
    page.fill(earlier, { { text } })
    vim.cmd("tab sbuffer " .. earlier)
    local windows = { vim.api.nvim_get_current_win() }
    if vim.fn.bufloaded(name) == 1 or vim.uv.fs_stat(name) then
      windows[2] = vim.api.nvim_open_win(vim.uri_to_bufnr(uri), false, { split = "right" })
      for _, window in ipairs(windows) do
        vim.api.nvim_win_call(window, vim.cmd.diffthis)
        page.dress(window, { wrap = true, linebreak = true, winbar = "Now" })
      end
    end
    local hint = restore and "R restores · q closes" or "q closes"
    page.dress(windows[1], { winbar = ("%%<%s%%= %s"):format(page.escaped(title), hint) })

    local function close()
      vim.cmd.diffoff({ bang = true })
      pcall(page.dress, windows[2], { winbar = "" }) -- A buffer remembers the options of its last window.
      vim.cmd(vim.fn.tabpagenr("$") > 1 and "tabclose" or "bwipeout")
    end
    local keys = { q = { "Close", close } }
    keys.R = restore
      and {
        "Restore this version",
        function()
          close()
          restore()
        end,
      }
    page.map(earlier, keys)
  end)
end

return M
