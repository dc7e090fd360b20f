-- The entry points. Nothing else is loaded until one of them is used.
if vim.g.loaded_shuddho or vim.fn.has("nvim-0.11") == 0 then
  return
end
vim.g.loaded_shuddho = true

vim.api.nvim_create_user_command("Shuddho", function(call)
  require("shuddho.command").run(call.fargs)
end, {
  nargs = "*",
  bar = true,
  desc = "Spelling fixes, dictionaries and findings",
  complete = function(lead, line, column)
    return require("shuddho.command").complete(lead, line:sub(1, column))
  end,
})

for name, mapping in pairs(require("shuddho.mappings").ALL) do
  vim.keymap.set("n", ("<Plug>(shuddho-%s)"):format(name), function()
    require("shuddho.command").run({ mapping.command, mapping.argument or (vim.v.count > 0 and vim.v.count or nil) })
  end, { desc = mapping.description })
end

vim.api.nvim_create_autocmd("LspAttach", {
  group = vim.api.nvim_create_augroup("shuddho", {}),
  callback = function(event)
    local client = vim.lsp.get_client_by_id(event.data.client_id)
    if client and client.name == "shuddho" then
      require("shuddho.undercurls").attach(client)
      require("shuddho.autocorrect").attach(event.buf)
      require("shuddho.mappings").attach(event.buf)
    end
  end,
})
