-- What the user is told. A refusal travels as an error, and `guard` turns it into a message with no stack trace.
local M = {}

function M.say(text, level)
  -- A second line of messages would have to be dismissed with a key.
  vim.cmd.redraw()
  vim.notify("Shuddho: " .. text:gsub("^Shuddho: ", ""), level)
end

function M.refuse(reason)
  error({ reason = reason })
end

function M.guard(action)
  return function(...)
    local succeeded, trouble = pcall(action, ...)
    if not succeeded and type(trouble) == "table" then
      M.say(trouble.reason, vim.log.levels.WARN)
    elseif not succeeded then
      error(trouble, 0)
    end
  end
end

return M
