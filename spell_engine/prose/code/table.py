"""The kinds of program and data file: their names, their globs and their rules."""

from functools import cache, partial
from importlib import import_module

from spell_engine.prose.line_ends import scan_with_any_line_ends
from spell_engine.prose.scan import FileKind, Scan, Scanner

_HASH, _SLASHES, _DASHES = "# {}", "// {}", "-- {}"


@cache
def _scanner(rules: str, identifiers: bool) -> Scanner:
    """Its modules are imported on first use, since most runs need few of them."""
    from spell_engine.prose.code.rules import Content, Rule
    from spell_engine.prose.code.scanner import scan

    module, _, name = rules.partition(".")
    inside = getattr(import_module(f"{__package__}.{module}"), name)
    language = Rule("", content=Content.CODE, inside=lambda: inside, is_rough=module == "long_tail")
    return partial(scan, language=language, identifiers=identifiers)


def _scan(rules: str, identifiers: bool, source: str) -> Scan:
    return scan_with_any_line_ends(_scanner(rules, identifiers), source)


def _kind(ids: str, globs: str, rules: str, comment: str, *, has_names: bool = True) -> FileKind:
    scanner, identifier_scanner = partial(_scan, rules, False), partial(_scan, rules, has_names)
    return FileKind(tuple(ids.split()), tuple(globs.split()), scanner, comment, identifier_scanner)


KINDS = (
    _kind(
        "python py cython pyrex starlark bzl bazel",
        "*.py *.pyi *.pyw *.pyx *.pxd *.bzl *.bazel *.star sconstruct sconscript",
        "languages.PYTHON",
        _HASH,
    ),
    _kind(
        "javascript js js2 javascriptreact jsx javascript.jsx js-jsx rjsx",
        "*.js *.mjs *.cjs *.jsx",
        "languages.JAVASCRIPT",
        _SLASHES,
    ),
    _kind("typescript ts", "*.ts *.mts *.cts", "languages.TYPESCRIPT", _SLASHES),
    _kind("typescriptreact tsx typescript.tsx", "*.tsx", "languages.JAVASCRIPT", _SLASHES),
    _kind("rust rustic", "*.rs", "languages.RUST", _SLASHES),
    _kind("go", "*.go", "languages.GO", _SLASHES),
    _kind("java", "*.java", "languages.JAVA", _SLASHES),
    _kind("c", "*.c *.h", "languages.C", _SLASHES),
    _kind(
        "cpp c++ cuda cuda-cpp arduino objective-c objective-cpp objc objcpp",
        "*.cpp *.cc *.cxx *.c++ *.hpp *.hh *.hxx *.h++ *.ipp *.inl *.cu *.cuh *.ino *.mm",
        "languages.C",
        _SLASHES,
    ),
    _kind(
        "shellscript sh bash zsh ksh shell shell-script",
        "*.sh *.bash *.zsh *.ksh *.bats .bashrc .bash_profile .bash_aliases .zshrc .zshenv .zprofile "
        ".profile .envrc pkgbuild",
        "languages.SHELL",
        _HASH,
    ),
    _kind("json jsonl js-json", "*.json *.jsonl *.webmanifest *.arb", "data.JSON", "", has_names=False),
    _kind("jsonc json5", "*.jsonc *.json5 tsconfig.json jsconfig.json", "data.JSON", _SLASHES, has_names=False),
    _kind(
        "yaml yml dockercompose docker-compose github-actions-workflow ansible yaml.ansible "
        "yaml.docker-compose yaml.gitlab",
        "*.yaml *.yml *.cff",
        "data.YAML",
        _HASH,
        has_names=False,
    ),
    _kind("toml conf-toml", "*.toml pipfile", "data.TOML", _HASH, has_names=False),
    _kind("csharp cs c-sharp", "*.cs *.csx", "long_tail.CSHARP", _SLASHES),
    _kind("fsharp", "*.fsx *.fsi", "long_tail.FSHARP", _SLASHES),
    _kind("kotlin", "*.kt *.kts", "long_tail.KOTLIN", _SLASHES),
    _kind("scala sbt", "*.scala *.sbt", "long_tail.SCALA", _SLASHES),
    _kind("groovy", "*.groovy *.gradle jenkinsfile", "long_tail.GROOVY", _SLASHES),
    _kind("swift", "*.swift", "long_tail.SWIFT", _SLASHES),
    _kind("dart", "*.dart", "long_tail.DART", _SLASHES),
    _kind("zig", "*.zig *.zon", "long_tail.ZIG", _SLASHES),
    _kind("php", "*.php", "long_tail.PHP", _SLASHES),
    _kind("ruby enh-ruby", "*.rb *.rake *.gemspec gemfile rakefile vagrantfile", "long_tail.RUBY", _HASH),
    _kind("perl cperl", "*.pl *.pm", "long_tail.PERL", _HASH),
    _kind("lua luau", "*.lua *.luau *.rockspec", "long_tail.LUA", _DASHES),
    _kind("r ess-r", "*.r .rprofile", "long_tail.R", _HASH),
    _kind("julia", "*.jl", "long_tail.JULIA", _HASH),
    _kind("haskell elm purescript", "*.hs *.elm *.purs", "long_tail.HASKELL", _DASHES),
    _kind("ocaml ocaml.interface ocaml-interface ocamlinterface tuareg", "*.ml *.mli", "long_tail.OCAML", "(* {} *)"),
    _kind("elixir", "*.ex *.exs", "long_tail.ELIXIR", _HASH),
    _kind("erlang", "*.erl *.hrl", "long_tail.ERLANG", "% {}"),
    _kind("clojure clojurescript clojurec", "*.clj *.cljs *.cljc *.edn", "long_tail.LISP", ";; {}"),
    _kind(
        "lisp commonlisp common-lisp emacs-lisp elisp scheme racket fennel",
        "*.lisp *.el *.scm *.rkt *.fnl",
        "long_tail.LISP",
        ";; {}",
    ),
    _kind("sql mysql plsql pgsql postgres sqlite", "*.sql", "long_tail.SQL", _DASHES),
    _kind("css", "*.css", "long_tail.CSS", "/* {} */"),
    _kind("scss less sass", "*.scss *.less *.sass", "long_tail.SCSS", _SLASHES),
    _kind("nix", "*.nix", "long_tail.NIX", _HASH),
    _kind("vim viml vimrc", "*.vim .vimrc vimrc", "long_tail.VIM", '" {}'),
    _kind("powershell ps1 pwsh", "*.ps1 *.psm1 *.psd1", "long_tail.POWERSHELL", _HASH),
    _kind("cmake", "*.cmake cmakelists.txt", "long_tail.CMAKE", _HASH),
    _kind("terraform terraform-vars tf tfvars hcl", "*.tf *.tfvars *.hcl", "long_tail.TERRAFORM", _HASH),
    _kind("proto proto3 protobuf", "*.proto", "long_tail.C_LIKE", _SLASHES),
    _kind("glsl hlsl wgsl solidity", "*.glsl *.hlsl *.wgsl *.sol", "long_tail.C_LIKE", _SLASHES),
    _kind("graphql", "*.graphql *.gql", "long_tail.GRAPHQL", _HASH),
    _kind(
        "makefile make makefile-gmake automake just meson fish",
        "makefile gnumakefile makefile.am makefile.in *.mk justfile meson.build meson_options.txt *.fish",
        "long_tail.MAKEFILE",
        _HASH,
    ),
    _kind("dockerfile", "dockerfile containerfile *.dockerfile", "long_tail.DOCKERFILE", _HASH, has_names=False),
    _kind(
        "ini dosini cfg properties jproperties editorconfig gitconfig git-config systemd",
        "*.ini *.cfg *.properties .editorconfig .gitconfig .gitmodules .flake8 .pylintrc .coveragerc .npmrc",
        "long_tail.INI",
        _HASH,
        has_names=False,
    ),
    _kind(
        "ignore gitignore git-ignore gitattributes",
        ".gitignore .dockerignore .npmignore .prettierignore .gitattributes codeowners",
        "long_tail.HASH_LINES",
        _HASH,
        has_names=False,
    ),
    _kind(
        "pip-requirements requirements conf dotenv env nginx",
        "requirements.txt constraints.txt robots.txt *.conf",
        "long_tail.CONFIGURATION",
        _HASH,
        has_names=False,
    ),
)
