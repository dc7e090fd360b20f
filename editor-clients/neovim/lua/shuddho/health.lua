-- :checkhealth shuddho
local M = {}

local VERSION_TIMEOUT_MS = 20000

local function check_program(command)
  if type(command) ~= "table" then
    return vim.health.info("The server is started by a function of yours.")
  end
  if vim.fn.executable(command[1]) == 0 then
    return vim.health.error(("Cannot find the program “%s”."):format(command[1]), {
      "Install Shuddho as its README says, then run :Shuddho restart",
      "Or say where it is: :help shuddho-server",
    })
  end
  -- What stands before `server` may be more than a program, as in `python -m shuddho`.
  local words = vim.list_slice(command, 1, math.max(1, vim.fn.index(command, "server")))
  local ran, done = pcall(function()
    return vim.system(vim.list_extend(words, { "--version" }), { text = true }):wait(VERSION_TIMEOUT_MS)
  end)
  if ran and done.code == 0 then
    vim.health.ok(("%s at %s"):format(vim.trim(done.stdout), vim.fn.exepath(command[1])))
  else
    vim.health.error(("“%s” does not run: %s"):format(command[1], ran and vim.trim(done.stderr) or done))
  end
end

local function check_client(client)
  if not client then
    return vim.health.warn("The server is not running.", {
      'It starts with the first file that it reads, once init.lua has vim.lsp.enable("shuddho")',
      "If it has stopped, run :Shuddho restart. Its last words are in " .. vim.lsp.log.get_filename(),
    })
  end
  vim.health.ok(("The server is running. Buffers attached: %d"):format(vim.tbl_count(client.attached_buffers)))
  for _, folder in ipairs(client.workspace_folders or {}) do
    vim.health.info("Workspace folder: " .. folder.name)
  end
end

function M.check()
  vim.health.start("Shuddho")
  if vim.fn.has("nvim-0.11") == 0 then
    return vim.health.error("Shuddho needs Neovim 0.11 or later.")
  end
  check_program(vim.lsp.config.shuddho.cmd)
  check_client(require("shuddho.server").client())
end

return M
