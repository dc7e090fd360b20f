-- Asks the server about each word as it is finished. The server decides whether autocorrect is on.
--
-- Invariant: an answer replaces the very word that was asked about, or nothing.
local server = require("shuddho.server")
local typing = require("shuddho.typing")

local M = {}

-- A mark follows the end of each finished word, since more keys may come before the question or its answer.
local marks = vim.api.nvim_create_namespace("shuddho.autocorrect")
-- For each client, the words that wait. One is asked about at a time, because the server knows an undo by its place,
-- which an earlier correction would shift.
local queues = setmetatable({}, { __mode = "k" })

local function is_trigger(client, character)
  local triggers = client.server_capabilities.documentOnTypeFormattingProvider
  return triggers and (character == triggers.firstTriggerCharacter
    or vim.list_contains(triggers.moreTriggerCharacter or {}, character))
end

--- Where the word ends now and what ends it, or nil if the writer has gone back into it or left the buffer.
local function locate(client, word)
  if word.buffer ~= vim.api.nvim_get_current_buf() then
    return nil
  end
  local row, column = unpack(vim.api.nvim_buf_get_extmark_by_id(word.buffer, marks, word.mark, {}))
  local line = row and vim.api.nvim_buf_get_lines(word.buffer, row, row + 1, false)[1]
  if not line or column > #line then
    return nil
  end
  local ending = vim.fn.strcharpart(line:sub(column + 1), 0, 1)
  if ending == "" and vim.fn.line(".") > row + 1 then
    ending = "\n"
  end
  return is_trigger(client, ending) and { row = row, column = column, line = line, ending = ending } or nil
end

local function question(client, buffer, place)
  local position = { line = place.row + 1, character = 0 }
  if place.ending ~= "\n" then
    local character = vim.str_utfindex(place.line, client.offset_encoding, place.column + #place.ending)
    position = { line = place.row, character = character }
  end
  return {
    textDocument = { uri = vim.uri_from_bufnr(buffer) },
    position = position,
    ch = place.ending,
    options = { tabSize = vim.bo[buffer].tabstop, insertSpaces = vim.bo[buffer].expandtab },
  }
end

--- See :help undo-break.
local function break_undo()
  vim.go.undolevels = vim.go.undolevels
end

local function apply(client, word, asked, edit)
  local now = locate(client, word)
  local is_free = typing.is_plain_insert() or vim.api.nvim_get_mode().mode == "n"
  if not (now and is_free and vim.bo.modifiable and edit.range.start.line == asked.row) then
    return
  end
  local start = vim.str_byteindex(asked.line, client.offset_encoding, edit.range.start.character, false)
  local stop = vim.str_byteindex(asked.line, client.offset_encoding, edit.range["end"].character, false)
  -- With the byte before it, so that a word which has grown at its front does not pass.
  local original = ("\n" .. asked.line):sub(start + 1, asked.column + 1)
  if vim.endswith("\n" .. now.line:sub(1, now.column), original) then
    local shift = now.column - asked.column
    break_undo()
    vim.api.nvim_buf_set_text(word.buffer, now.row, start + shift, now.row, stop + shift, { edit.newText })
    break_undo()
  end
end

local function ask_about_first(client, queue)
  local word = queue[1]
  local function go_on()
    if vim.api.nvim_buf_is_valid(word.buffer) then
      vim.api.nvim_buf_del_extmark(word.buffer, marks, word.mark)
    end
    table.remove(queue, 1)
    if queue[1] then
      ask_about_first(client, queue)
    end
  end
  local place = locate(client, word)
  local function on_answer(_, edits)
    -- Scheduled first, so that a failure here does not hold up the later words.
    vim.schedule(go_on)
    if edits and edits[1] then
      apply(client, word, place, edits[1])
    end
  end
  local method = "textDocument/onTypeFormatting"
  if not (place and client:request(method, question(client, word.buffer, place), on_answer, word.buffer)) then
    vim.schedule(go_on)
  end
end

function M.attach(buffer)
  typing.listen(buffer, function(character)
    local client = server.client(buffer)
    if not (client and is_trigger(client, character)) then
      return
    end
    local row, column = unpack(vim.api.nvim_win_get_cursor(0))
    local mark = vim.api.nvim_buf_set_extmark(buffer, marks, row - 1, column, { right_gravity = false, strict = false })
    local queue = queues[client] or {}
    queues[client] = queue
    table.insert(queue, { buffer = buffer, mark = mark })
    if #queue == 1 then
      vim.schedule(function()
        ask_about_first(client, queue)
      end)
    end
  end)
end

return M
