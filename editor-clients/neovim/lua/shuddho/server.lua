-- Reaching the language server.
local messages = require("shuddho.messages")

local M = {}

local ANSWER_TIMEOUT_MS = 20000
local SHUTDOWN_TIMEOUT_MS = 3000

--- The running client of that buffer, or of any if `buffer` is nil.
function M.client(buffer)
  return vim.iter(vim.lsp.get_clients({ name = "shuddho", bufnr = buffer })):find(function(client)
    return not client:is_stopped()
  end)
end

function M.needed_client(buffer)
  return M.client(buffer)
    or messages.refuse(M.client() and "this buffer is not checked." or "not running. See :checkhealth shuddho")
end

function M.result_of(failure, result)
  return failure and messages.refuse(failure.message) or result
end

--- Waits for the answer, so that the next keys of a macro or a fast typist find the work done.
function M.ask(method, params)
  -- Given 0 for the buffer, Neovim would not first send the edits that it is holding back.
  local answer = M.needed_client(0):request_sync(method, params, ANSWER_TIMEOUT_MS, vim.api.nvim_get_current_buf())
    or messages.refuse("the server did not answer.")
  return M.result_of(answer.err, answer.result)
end

--- Runs one of the server's commands on the current buffer.
function M.execute(command, ...)
  return M.ask("workspace/executeCommand", { command = command, arguments = { vim.uri_from_bufnr(0), ... } })
end

function M.namespace(client)
  return vim.lsp.diagnostic.get_namespace(client.id)
end

function M.restart()
  for _, client in ipairs(vim.lsp.get_clients({ name = "shuddho" })) do
    client:stop()
    vim.defer_fn(function()
      client:stop(true)
    end, SHUTDOWN_TIMEOUT_MS)
  end
  -- This looks for the program again. Early versions of 0.11 leave out the buffers that are open already.
  vim.lsp.enable("shuddho")
  if vim.fn.has("nvim-0.11.2") == 0 then
    vim.cmd.doautoall("nvim.lsp.enable FileType")
  end
end

return M
