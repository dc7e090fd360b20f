-- What can be done with the finding under the cursor.
local messages = require("shuddho.messages")
local server = require("shuddho.server")

local M = {}

local ADD_WORD = "shuddho.addWord"
local DICTIONARIES = { project = "the project's dictionary", user = "your own dictionary" }

local function actions_at_cursor()
  local params = vim.lsp.util.make_range_params(0, server.needed_client(0).offset_encoding)
  params.context = { diagnostics = {} }
  local actions = server.ask("textDocument/codeAction", params)
  return #actions > 0 and actions or messages.refuse("nothing is underlined here.")
end

--- Only the ranked fixes say whether they are preferred.
local function is_fix(action)
  return action.isPreferred ~= nil
end

local function label(action)
  return is_fix(action) and vim.tbl_values(action.edit.changes)[1][1].newText or action.title
end

local function carry_out(action)
  if not action.edit then
    return server.ask("workspace/executeCommand", action.command)
  end
  if not vim.bo.modifiable then
    messages.refuse("this buffer cannot be changed.")
  end
  vim.lsp.util.apply_workspace_edit(action.edit, server.needed_client(0).offset_encoding)
end

--- With a rank, takes that fix and shows no menu.
function M.menu(rank)
  local actions = actions_at_cursor()
  if rank then
    local fix = vim.tbl_filter(is_fix, actions)[rank]
    return carry_out(fix or messages.refuse(("this word has no fix number %d."):format(rank)))
  end
  local buffer, tick = vim.api.nvim_get_current_buf(), vim.b.changedtick
  local options = { prompt = actions[1].diagnostics[1].message, format_item = label, kind = "shuddho" }
  vim.ui.select(actions, options, messages.guard(function(action)
    if not action then
      return
    end
    -- A picker may stay open while the text changes.
    if not vim.api.nvim_buf_is_loaded(buffer) or vim.b[buffer].changedtick ~= tick then
      messages.refuse("the text has changed since the menu opened.")
    end
    vim.api.nvim_buf_call(buffer, messages.guard(function()
      carry_out(action)
    end))
  end))
end

--- With no dictionary named, it is the server's first choice: the project's, or the user's for a lone file.
function M.add(dictionary)
  local action = vim.iter(actions_at_cursor()):find(function(one)
    return one.command and one.command.command == ADD_WORD
  end) or messages.refuse("this cannot be added to a dictionary.")
  local _, entry, first_choice = unpack(action.command.arguments)
  dictionary = dictionary or first_choice
  server.execute(ADD_WORD, entry, dictionary)
  messages.say(("added “%s” to %s."):format(entry, DICTIONARIES[dictionary]))
end

return M
