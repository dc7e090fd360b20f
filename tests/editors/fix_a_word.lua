-- Opens an article, types a misspelt word, and picks the first quick fix. Prints what it saw as JSON.
local client_folder, article, typed = unpack(arg)

vim.cmd("filetype on")
vim.opt.runtimepath:append(client_folder)
vim.lsp.enable("shuddho")

local function underlined()
  return vim.tbl_map(function(found)
    return vim.api.nvim_buf_get_text(0, found.lnum, found.col, found.end_lnum, found.end_col, {})[1]
  end, vim.diagnostic.get(0))
end

local function wait_for(what, condition)
  assert(vim.wait(60000, condition, 20), "gave up waiting for " .. what)
end

local seen = {}
vim.cmd.edit(vim.fn.fnameescape(article))
wait_for("the first underlines", function()
  return #vim.diagnostic.get(0) > 0
end)
seen.opened = underlined()

-- Nothing follows the word, so its underline has to come of the pause alone.
vim.api.nvim_feedkeys(vim.keycode("Go<CR>") .. typed .. vim.keycode("<Esc>"), "x", true)
wait_for("the typed word's underline", function()
  return #vim.diagnostic.get(0) > #seen.opened
end)
seen.typed = underlined()

vim.ui.select = function(actions, _, choose)
  choose(actions[1])
end
vim.lsp.buf.code_action()
wait_for("the underline to go", function()
  return #vim.diagnostic.get(0) == #seen.opened
end)
seen.fixed_line = vim.api.nvim_get_current_line()

io.stdout:write(vim.json.encode(seen))
