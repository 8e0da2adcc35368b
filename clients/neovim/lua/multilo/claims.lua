local M = {}

local WORST_FIRST = { "contradicted", "unrelated", "weak", "unverified", "not judged", "checked by you", "supported" }
local FLAGGED = { "contradicted", "unrelated", "weak" }

local function verdict_of(claim)
  return claim.checked and "checked by you" or claim.verdict or "not judged"
end

---@param place multilo.Place
---@param claim table
local function quickfix_item(place, claim)
  local row, column = require("multilo.place").locate(place.client, place.buffer, claim.range.start)
  local verdict, passage = verdict_of(claim), claim.evidence[1]
  local text = ("%s (%s): %s"):format(verdict, claim.key, claim.explanation ~= "" and claim.explanation or claim.claim)
  return {
    bufnr = place.buffer,
    lnum = row + 1,
    col = column + 1,
    type = vim.list_contains(FLAGGED, verdict) and "W" or "",
    text = text .. (passage and (" “%s” — %s"):format(passage.text, passage.origin) or ""),
  }
end

--- The file's citations go to the quickfix list, grouped by verdict.
---@param place multilo.Place
function M.list(place)
  place:call("listClaims", {}, function(claims)
    if #claims == 0 then
      return require("multilo.notice").tell("This file cites nothing.")
    end
    local items = {}
    for _, verdict in ipairs(WORST_FIRST) do
      for _, claim in ipairs(claims) do
        if verdict_of(claim) == verdict then
          table.insert(items, quickfix_item(place, claim))
        end
      end
    end
    require("multilo.page").quickfix("Multilo: claims", items)
  end)
end

return M
