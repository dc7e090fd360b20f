-- With this folder's parent on 'runtimepath', the whole set-up is vim.lsp.enable("shuddho").

-- An editor that was started from a desktop icon may lack the PATH entry that pipx and uv install to.
local program = vim.fn.exepath("shuddho")
if program == "" then
  program = vim.fn.exepath(vim.fs.normalize("~/.local/bin/shuddho"))
end

---@type vim.lsp.Config
return {
  cmd = { program ~= "" and program or "shuddho", "server" },
  filetypes = { "markdown", "text" },
}
