-- How to start the server. This file works alone too, so it requires nothing of the plugin's.

-- The plugin's folder may have joined 'runtimepath' after Neovim sourced its plugins.
vim.cmd("runtime plugin/shuddho.lua")

-- Documents, markup, code, and data or settings. A test keeps them in step with the server's FILE_KINDS.
local FILETYPES = {
  "asciidoc", "asciidoctor", "gitcommit", "jjdescription", "markdown", "markdown.mdx", "mdx", "pandoc", "plaintex",
  "po", "quarto", "rmd", "rst", "srt", "tex", "text", "typst", "vtt",

  "astro", "css", "docbk", "eruby", "gohtmltmpl", "handlebars", "html", "htmlangular", "htmldjango", "less", "liquid",
  "mustache", "sass", "scss", "svelte", "svg", "twig", "vue", "xhtml", "xml", "xsd", "xslt",

  "arduino", "bash", "c", "clojure", "cpp", "cs", "cuda", "dart", "elixir", "elm", "erlang", "fennel", "fish", "fsharp",
  "glsl", "go", "graphql", "groovy", "haskell", "hlsl", "java", "javascript", "javascriptreact", "julia", "kotlin",
  "lisp", "lua", "luau", "mysql", "nix", "objc", "objcpp", "ocaml", "perl", "php", "plsql", "proto", "ps1",
  "purescript", "pyrex", "python", "r", "racket", "ruby", "rust", "scala", "scheme", "sh", "solidity", "sql", "swift",
  "typescript", "typescriptreact", "vim", "wgsl", "zig", "zsh",

  "automake", "bzl", "cfg", "cmake", "conf", "dockerfile", "dosini", "editorconfig", "env", "gitattributes",
  "gitconfig", "gitignore", "hcl", "jproperties", "json", "json5", "jsonc", "jsonl", "just", "make", "meson", "nginx",
  "requirements", "sbt", "starlark", "systemd", "terraform", "terraform-vars", "tf", "toml", "yaml", "yaml.ansible",
  "yaml.docker-compose", "yaml.gitlab",
}
local REPOSITORY_MARKERS = { ".git", ".jj", ".hg" }
local PROJECT_MARKERS = { "shuddho.toml", "shuddho-words.txt", "pyproject.toml" }

local function find_program()
  -- An editor that was started from a desktop icon may lack the PATH entry that pipx and uv install to.
  local installed = vim.fn.exepath(vim.fs.normalize("~/.local/bin/shuddho"))
  return vim.fn.executable("shuddho") == 0 and installed ~= "" and installed or "shuddho"
end

local function choose_root(buffer, start)
  -- Buffers with no name all have the same URI, so the server could not tell them apart.
  if vim.bo[buffer].buftype ~= "" or vim.api.nvim_buf_get_name(buffer) == "" then
    return
  end
  -- A commit message is no reason to scan its repository, whose settings it gets anyway.
  if vim.bo[buffer].filetype == "gitcommit" then
    return start(nil)
  end
  start(vim.fs.root(buffer, REPOSITORY_MARKERS) or vim.fs.root(buffer, PROJECT_MARKERS))
end

--- One server holds the languages for all projects, and is told of each new one.
local function share_client(client, config)
  if client.name ~= config.name or client:is_stopped() then
    return false
  end
  local folders = client.workspace_folders or {}
  local folder = config.root_dir and { uri = vim.uri_from_fname(config.root_dir), name = config.root_dir }
  if folder and not vim.iter(folders):any(function(known) return known.uri == folder.uri end) then
    client:notify("workspace/didChangeWorkspaceFolders", { event = { added = { folder }, removed = {} } })
    client.workspace_folders = vim.list_extend(folders, { folder })
  end
  return true
end

--- Neovim 0.11 pulls only after an edit, so an added word would keep its underline.
local function ask_for_pushes(params)
  params.capabilities.textDocument.diagnostic = nil
end

--- Once a buffer is edited with no client attached, Neovim never again sends its edits to any. A restarted server would
--- then offer fixes for old text. A client that never finishes starting prevents that, and is not listed anywhere.
local function keep_tracking_edits(buffers)
  local function yes() return true end
  local function connect() return { request = yes, notify = yes, is_closing = yes, terminate = yes } end
  for _, buffer in ipairs(vim.tbl_filter(vim.api.nvim_buf_is_loaded, buffers)) do
    vim.lsp.start({ name = "shuddho-stand-in", cmd = connect }, {
      bufnr = buffer,
      reuse_client = function(client, config) return client.name == config.name end,
    })
  end
end

local function on_exit(code, signal, client_id)
  local client = vim.lsp.get_client_by_id(client_id)
  local was_asked_to = (code == 0 and signal == 0) or (client and client._is_stopping)
  local buffers = vim.tbl_keys(client and client.attached_buffers or {})
  vim.schedule(function()
    keep_tracking_edits(buffers)
    -- Neovim 0.12 keeps the findings of files that are not open.
    vim.diagnostic.reset(vim.lsp.diagnostic.get_namespace(client_id))
    if not was_asked_to and vim.v.exiting == vim.NIL then
      local remedy = vim.g.loaded_shuddho and ":Shuddho restart" or ":edit"
      vim.notify(("Shuddho: the server has stopped. %s starts it again."):format(remedy), vim.log.levels.ERROR)
    end
  end)
end

--- Neovim only logs a program that it cannot find. This waits until init.lua has had its say on `cmd`.
local function report_missing_program()
  -- Reading the configuration may run this file again.
  if vim.g._shuddho_is_looking then
    return
  end
  vim.g._shuddho_is_looking = true
  vim.schedule(function()
    local command = vim.lsp.config.shuddho.cmd
    vim.g._shuddho_is_looking = nil
    if type(command) == "table" and vim.fn.executable(command[1]) == 0 then
      local message = ("Shuddho: cannot find the program “%s”, so nothing is checked."):format(command[1])
      vim.notify(message, vim.log.levels.WARN)
    end
  end)
end

report_missing_program()

---@type vim.lsp.Config
return {
  cmd = { find_program(), "server" },
  filetypes = FILETYPES,
  root_dir = choose_root,
  reuse_client = share_client,
  before_init = ask_for_pushes,
  on_exit = on_exit,
}
