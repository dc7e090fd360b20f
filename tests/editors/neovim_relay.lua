-- Runs the command in the arguments, and translates its MessagePack to and from lines of JSON.
local input, output, child_input, child_output = vim.uv.new_pipe(), io.stdout, vim.uv.new_pipe(), vim.uv.new_pipe()
local has_ended = false

local options = { args = vim.list_slice(arg, 2), stdio = { child_input, child_output, 2 } }
assert(vim.uv.spawn(arg[1], options, function()
  has_ended = true
end))

-- Buffers, windows and tab pages come as extension types that hold their numbers.
local function handle(_, bytes)
  return vim.mpack.decode(bytes)
end
local unpack_next = vim.mpack.Unpacker({ ext = { [0] = handle, handle, handle } })

child_output:read_start(function(_, bytes)
  local position, message = 1, nil
  while bytes and position <= #bytes do
    message, position = unpack_next(bytes, position)
    if message then
      output:write(vim.json.encode(message), "\n")
    end
  end
  output:flush()
end)

local unfinished = ""
input:open(0)
input:read_start(function(_, text)
  if not text then
    return child_input:close()
  end
  local lines = vim.split(unfinished .. text, "\n")
  unfinished = table.remove(lines)
  for _, line in ipairs(lines) do
    child_input:write(vim.mpack.encode(vim.json.decode(line)))
  end
end)

while not has_ended do
  vim.wait(1000, function()
    return has_ended
  end, 10)
end
