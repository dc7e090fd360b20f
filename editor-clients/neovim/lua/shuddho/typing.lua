-- Tells the characters that a person types in Insert mode from those of a paste, a register, a macro or a repeat.
local M = {}

local CTRL_R = vim.keycode("<C-r>")
local NEW_LINE_KEYS = { ["\r"] = true, ["\n"] = true, [vim.keycode("<kEnter>")] = true }

local group = vim.api.nvim_create_augroup("shuddho.typing", {})
local listeners = {}
local previous_key
-- The last key press, until it has put a character in. A mapping may put others in first, as auto-pair plugins do.
local pressed
-- Whether the key now at work came straight from a press. With a 'keymap' it is not the key that was pressed.
local is_direct = false

--- Neovim never sees an input method's composition, only the text that it commits.
function M.is_plain_insert()
  return vim.api.nvim_get_mode().mode == "i" and vim.fn.pumvisible() == 0
end

local function note_insertion(character)
  local listener = listeners[vim.api.nvim_get_current_buf()]
  if listener and pressed and (is_direct or pressed == character) then
    pressed = nil
    listener(character)
  end
end

local function on_key(key, typed)
  is_direct = typed ~= ""
  if is_direct then
    -- After CTRL-R, a key is the name of a register.
    pressed = M.is_plain_insert() and previous_key ~= CTRL_R and (NEW_LINE_KEYS[typed] and "\n" or typed)
  end
  previous_key = key
  -- InsertCharPre leaves out the new line.
  if NEW_LINE_KEYS[key] and M.is_plain_insert() then
    note_insertion("\n")
  end
end

--- Calls `listener` with each typed character, just before it goes in at the cursor.
function M.listen(buffer, listener)
  listeners[buffer] = listener
  vim.on_key(on_key, vim.api.nvim_create_namespace("shuddho.typing"))
  vim.api.nvim_clear_autocmds({ group = group, buffer = buffer })
  vim.api.nvim_create_autocmd("InsertCharPre", {
    group = group,
    buffer = buffer,
    callback = function()
      note_insertion(vim.v.char)
    end,
  })
end

return M
