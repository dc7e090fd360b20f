-- The subcommands of :Shuddho, which the mappings run too.
local findings = require("shuddho.findings")
local messages = require("shuddho.messages")
local server = require("shuddho.server")
local word = require("shuddho.word")

local M = {}

local function fix_all()
  local count = server.execute("shuddho.fixAll")
  messages.say(("fixed %d word%s."):format(count, count == 1 and "" or "s"))
end

local function toggle(command, report)
  return function()
    messages.say(report:format(server.execute(command) and "on" or "off"))
  end
end

local SUBCOMMANDS = {
  menu = { run = word.menu, takes_count = true },
  add = { run = word.add, choices = { "project", "user" } },
  next = { run = function(count) findings.jump(count or 1) end, takes_count = true },
  previous = { run = function(count) findings.jump(-(count or 1)) end, takes_count = true },
  ["fix-all"] = { run = fix_all },
  toggle = { run = toggle("shuddho.toggleFile", "checking is %s in this file.") },
  autocorrect = { run = toggle("shuddho.toggleAutocorrect", "autocorrect is %s.") },
  workspace = { run = findings.list_workspace },
  restart = { run = server.restart },
}

local function parse_argument(name, argument)
  local subcommand = SUBCOMMANDS[name]
  if subcommand.takes_count and tostring(argument):match("^[1-9]%d*$") then
    return tonumber(argument)
  end
  if vim.list_contains(subcommand.choices or {}, argument) then
    return argument
  end
  messages.refuse(("%s does not take “%s”. See :help :Shuddho"):format(name, argument))
end

M.run = messages.guard(function(words)
  local name = words[1] or "menu"
  if not SUBCOMMANDS[name] then
    messages.refuse(("there is no command “%s”. See :help :Shuddho"):format(name))
  end
  SUBCOMMANDS[name].run(words[2] and parse_argument(name, table.concat(words, " ", 2)))
end)

function M.complete(lead, line)
  local before = vim.split(line:match("Sh%a*%s(.*)") or "", "%s+", { trimempty = true })
  local finished = #before - (lead == "" and 0 or 1)
  local choices = finished == 0 and vim.tbl_keys(SUBCOMMANDS)
    or finished == 1 and vim.tbl_get(SUBCOMMANDS, before[1], "choices")
    or {}
  return vim.fn.sort(vim.tbl_filter(function(choice)
    return vim.startswith(choice, lead)
  end, choices))
end

return M
