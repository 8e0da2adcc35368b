local M = {}

---@param place multilo.Place
---@param words string[] The model's name, and the agent if the choice is for that one alone.
function M.choose(place, _, words)
  if words[1] then
    return place:call("chooseModel", { name = words[1], agent = words[2] })
  end
  place:call("listModels", {}, function(models)
    if #models == 0 then -- The server then says how to get one.
      return place:call("chooseModel")
    end
    table.insert(models, { name = "auto", profile = "a model of the tier that each agent asks for" })
    require("multilo.picker").pick(models, {
      prompt = "Which model should agents use?",
      label = function(model)
        return ("%s%s  (%s)"):format(model.name, model.chosen and " ✓" or "", model.profile)
      end,
    }, function(model)
      place:call("chooseModel", { name = model.name })
    end)
  end)
end

---@param earlier string[]
function M.complete(_, earlier)
  local names = require("multilo.server").names
  return #earlier == 0 and vim.list_extend(names("listModels", "name"), { "auto" }) or names("listAgents", "name")
end

---@param place multilo.Place
---@param variable string
function M.set_key(place, variable)
  if variable == "" then
    return require("multilo.notice").warn("Name the key's variable, such as ANTHROPIC_API_KEY.")
  end
  local key = vim.fn.inputsecret(variable .. ": ")
  if key ~= "" then
    place:call("setKeys", { keys = { [variable] = key } }, function()
      require("multilo.notice").tell("The key is kept until the server stops.")
    end)
  end
end

return M
