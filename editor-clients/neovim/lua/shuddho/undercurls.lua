-- Draws Shuddho's diagnostics as Vim draws misspellings. Only its own namespace is configured.
local server = require("shuddho.server")

local M = {}

local HANDLER = "shuddho/undercurl"
local LINKS = { ShuddhoMisspelling = "SpellBad", ShuddhoWrongWord = "SpellCap", ShuddhoNonstandard = "SpellLocal" }
local GROUP_OF_CODE = {
  ["wrong-word"] = "ShuddhoWrongWord",
  grammar = "ShuddhoWrongWord",
  nonstandard = "ShuddhoNonstandard",
  orthography = "ShuddhoNonstandard",
}

--- One for each client, since the old one clears its marks after a restart has drawn the new ones.
local function marks_of(namespace)
  return vim.api.nvim_create_namespace("shuddho.undercurls." .. namespace)
end

local function show(namespace, buffer, diagnostics)
  if not vim.api.nvim_buf_is_loaded(buffer) then
    return
  end
  local marks = marks_of(namespace)
  for _, diagnostic in ipairs(diagnostics) do
    vim.api.nvim_buf_set_extmark(buffer, marks, diagnostic.lnum, diagnostic.col, {
      end_row = diagnostic.end_lnum,
      end_col = diagnostic.end_col,
      hl_group = GROUP_OF_CODE[diagnostic.code] or "ShuddhoMisspelling",
      priority = vim.hl.priorities.diagnostics,
      -- The text may have become shorter since it was checked.
      strict = false,
    })
  end
end

local function hide(namespace, buffer)
  -- Neovim calls this for every namespace, not only for those that the handler draws.
  if vim.diagnostic.get_namespace(namespace).opts[HANDLER] and vim.api.nvim_buf_is_valid(buffer) then
    vim.api.nvim_buf_clear_namespace(buffer, marks_of(namespace), 0, -1)
  end
end

vim.diagnostic.handlers[HANDLER] = { show = show, hide = hide }
-- Neovim turns a new handler on for everyone's diagnostics.
vim.diagnostic.config({ [HANDLER] = false })

function M.attach(client)
  for group, link in pairs(LINKS) do
    vim.api.nvim_set_hl(0, group, { link = link, default = true })
  end
  -- Underlines can show in Insert mode, because the server leaves the word being typed alone.
  vim.diagnostic.config({ [HANDLER] = {}, underline = false, update_in_insert = true }, server.namespace(client))
end

return M
