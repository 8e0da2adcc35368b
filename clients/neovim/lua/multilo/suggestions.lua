local notice = require("multilo.notice")

local M = {}

--- Settles the suggestion under the cursor, those in the selection, or with "all", those of the file.
---@param command string
---@param done string
local function settling(command, done)
  ---@param place multilo.Place
  ---@param words string
  return function(place, words)
    if words ~= "" and words ~= "all" then
      return notice.warn(("“%s” is not understood. Give “all”, or nothing."):format(words))
    end
    place:call(command, { range = words == "" and place.range or nil }, function(count)
      if count == 0 then
        notice.tell(("There is no suggestion here that can be %s."):format(done))
      elseif count > 1 then
        notice.tell(("%d suggestions were %s."):format(count, done))
      end
    end)
  end
end

M.accept = settling("acceptSuggestions", "accepted")
M.reject = settling("rejectSuggestions", "rejected")

---@param direction 1|-1
local function jumping(direction)
  ---@param place multilo.Place
  return function(place)
    local starts, cursor = require("multilo.marks").suggestions(place.buffer), vim.api.nvim_win_get_cursor(place.window)
    if #starts == 0 then
      return notice.tell("No suggestion is waiting in this file.")
    end
    starts = direction == 1 and starts or vim.iter(starts):rev():totable()
    local target = vim.iter(starts):find(function(start)
      return direction * (start[1] ~= cursor[1] and start[1] - cursor[1] or start[2] - cursor[2]) > 0
    end)
    vim.api.nvim_set_current_win(place.window)
    vim.cmd.normal({ "m'", bang = true })
    vim.api.nvim_win_set_cursor(place.window, target or starts[1])
    vim.cmd.normal({ "zv", bang = true })
    vim.schedule(function() -- The move itself would close the float.
      vim.diagnostic.open_float({ scope = "cursor", header = "", focus = false })
    end)
  end
end

M.next = jumping(1)
M.previous = jumping(-1)

return M
