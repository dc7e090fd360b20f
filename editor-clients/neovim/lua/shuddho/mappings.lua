-- The <Plug> mappings, and the keys of Vim's own spell checker that g:shuddho_mappings gives them.
local M = {}

M.ALL = {
  menu = { keys = "z=", command = "menu", description = "Spelling fixes" },
  add = { keys = "zg", command = "add", description = "Add the word to the project's dictionary" },
  ["add-user"] = { keys = "zG", command = "add", argument = "user", description = "Add the word to your dictionary" },
  next = { keys = "]s", command = "next", description = "Next misspelling" },
  previous = { keys = "[s", command = "previous", description = "Previous misspelling" },
}

function M.attach(buffer)
  if not vim.g.shuddho_mappings or vim.g.shuddho_mappings == 0 then
    return
  end
  for name, mapping in pairs(M.ALL) do
    vim.keymap.set("n", mapping.keys, function()
      return require("shuddho.server").client(0) and ("<Plug>(shuddho-%s)"):format(name) or mapping.keys
    end, { buffer = buffer, expr = true, desc = mapping.description })
  end
end

return M
