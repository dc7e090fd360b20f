-- Going through Shuddho's findings, apart from other diagnostics.
local messages = require("shuddho.messages")
local server = require("shuddho.server")

local M = {}

--- A negative count goes backwards.
function M.jump(count)
  local search = { namespace = server.namespace(server.needed_client(0)), wrap = vim.o.wrapscan }
  if not (count > 0 and vim.diagnostic.get_next or vim.diagnostic.get_prev)(search) then
    messages.refuse("no more findings.")
  end
  -- A severity in the user's settings for `]d` would pass over every misspelling.
  local any_severity = vim.iter(ipairs(vim.diagnostic.severity)):map(function(level) return level end):totable()
  vim.diagnostic.jump(vim.tbl_extend("error", search, { count = count, severity = any_severity }))
end

--- A scan can be long, so this does not wait for it.
function M.list_workspace()
  local client = server.needed_client()
  messages.say("checking the workspace…")
  client:request("workspace/executeCommand", { command = "shuddho.checkWorkspace" }, messages.guard(function(failure)
    server.result_of(failure)
    local diagnostics = vim.diagnostic.get(nil, { namespace = server.namespace(client) })
    vim.fn.setqflist({}, " ", { title = "Shuddho", items = vim.diagnostic.toqflist(diagnostics) })
    -- The window would take the keys of someone who has gone back to typing.
    if vim.api.nvim_get_mode().mode == "n" then
      vim.cmd("botright cwindow")
    end
    messages.say(("%d finding%s in the workspace."):format(#diagnostics, #diagnostics == 1 and "" or "s"))
  end))
end

return M
