;;; shuddho-eglot.el --- Check prose with Shuddho  -*- lexical-binding: t -*-

(require 'eglot)

;; Eglot gives a buffer one server, and a server for `text-mode' would also take
;; the modes that derive from it, such as HTML, LaTeX and YAML.
(define-derived-mode shuddho-text-mode text-mode "Text"
  "Plain text that Shuddho checks.")
(add-to-list 'major-mode-remap-alist '(text-mode . shuddho-text-mode))

(let ((modes `(shuddho-text-mode rst-mode adoc-mode
               ,@(unless (executable-find "marksman") '(markdown-mode)))))
  ;; With no language id, the server goes by the file's name.
  (add-to-list 'eglot-server-programs
               (list (mapcar (lambda (mode) (list mode :language-id "")) modes)
                     "shuddho" "server"))
  (dolist (mode modes)
    (add-hook (intern (format "%s-hook" mode)) #'eglot-ensure)))
