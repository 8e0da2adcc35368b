local M = {}

--- Goes to the entry of the source that the writer picks.
---@param place multilo.Place
function M.browse(place)
  place:pick("listLibrary", {
    prompt = "Go to which source?",
    none = "The library is empty. Put a bibliography in the project, or use :Multilo import.",
    label = function(source)
      return ("%s  %s. %s  [%s, cited %d×]"):format(source.key, source.byline, source.title, source.text, source.cited)
    end,
  }, function(source)
    if source.uri:lower():match("%.pdf$") then
      vim.ui.open(vim.uri_to_fname(source.uri))
    else
      vim.api.nvim_set_current_win(place.window)
      vim.lsp.util.show_document({ uri = source.uri, range = source.range }, place.client.offset_encoding)
    end
  end)
end

--- The URI of a file as it is named on the command line, if there is such a file.
---@param name string
---@return string?
function M.file_uri(name)
  local path = vim.fs.abspath(vim.fs.normalize(name))
  return vim.uv.fs_stat(path) and vim.uri_from_fname(path) or nil
end

---@param place multilo.Place
---@param items string[] Files and identifiers.
function M.import(place, _, items)
  if #items == 0 then
    return require("multilo.notice").warn("Name an export, a PDF or an identifier such as a DOI.")
  end
  place:call("importReferences", {
    items = vim.tbl_map(function(item)
      return M.file_uri(item) or item
    end, items),
  })
end

---@param place multilo.Place
---@param topic string Without one, the sentence at the cursor is meant. "all" is every flagged claim.
function M.find(place, topic)
  place:call("findSources", { range = topic == "" and place.range or nil, query = topic ~= "all" and topic or nil })
end

--- The entries that need a look go to the quickfix list.
---@param place multilo.Place
function M.verify(place)
  place:call("verifyReferences", {}, function(entries)
    local items = {}
    for _, entry in ipairs(entries) do
      if entry.status ~= "verified" then
        local text = ("%s (%s): %s"):format(entry.status, entry.key, entry.message)
        table.insert(items, { filename = vim.uri_to_fname(entry.uri), lnum = entry.range.start.line + 1, text = text })
      end
    end
    if #items > 0 then
      require("multilo.page").quickfix("Multilo: references", items)
    end
  end)
end

return M
