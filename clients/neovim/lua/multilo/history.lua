local minute = require("multilo.picker").minute

local M = {}

--- Shows the version that the writer picks, from where it can be restored.
---@param command string
---@param prompt string
---@param none string
local function browsing(command, prompt, none)
  local function label(version)
    return ("%s  %s  %s"):format(minute(version.time), version.name, version.label)
  end
  ---@param place multilo.Place
  return function(place)
    place:pick(command, { prompt = prompt, none = none, label = label }, function(version)
      place:call("showVersion", { id = version.id }, function(text)
        require("multilo.diff").open(version.uri, text, minute(version.time) .. " " .. version.label, function()
          place:call("restore", { id = version.id }, require("multilo.edits").reload_unchanged_buffers)
        end)
      end)
    end)
  end
end

M.versions = browsing("listHistory", "Compare with which version?", "No earlier version of this file is kept yet.")
M.trash = browsing("listTrash", "Show which deleted file?", "The trash is empty.")

---@param place multilo.Place
---@param format string
function M.log(place, format)
  format = format == "" and "markdown" or format
  place:call("exportLog", { format = format }, function(text)
    require("multilo.page").show("AI-use log (:write NAME saves it)", { { text } }, format)
  end)
end

return M
