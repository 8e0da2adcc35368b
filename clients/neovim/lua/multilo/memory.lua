local M = {}

---@param prompt string
---@param act fun(place: multilo.Place, fact: table)
local function picking(prompt, act)
  ---@param place multilo.Place
  return function(place)
    place:pick("listMemory", {
      prompt = prompt,
      none = "Nothing is remembered yet.",
      label = function(fact)
        return fact.text
      end,
    }, function(fact)
      act(place, fact)
    end)
  end
end

M.open = picking("Open which fact?", function(_, fact)
  vim.api.nvim_open_win(vim.uri_to_bufnr(fact.uri), true, { split = "below" })
end)

M.forget = picking("Forget which fact?", function(place, fact)
  place:call("forget", { id = fact.id }, function()
    require("multilo.notice").tell("Forgotten.")
  end)
end)

return M
