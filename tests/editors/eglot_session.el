;;; eglot_session.el --- Use Shuddho as a writer would, and print what happens as JSON  -*- lexical-binding: t -*-

(defun session-underlined ()
  (mapcar (lambda (found)
            (buffer-substring-no-properties (flymake-diagnostic-beg found) (flymake-diagnostic-end found)))
          (sort (flymake-diagnostics) (lambda (a b) (< (flymake-diagnostic-beg a) (flymake-diagnostic-beg b))))))

(defun session-wait-for-underlines (count)
  (with-timeout (60 (error "Gave up waiting for %d underlines: %S" count (session-underlined)))
    (while (/= count (length (session-underlined)))
      ;; A batch Emacs is never idle, and Eglot and Flymake wait for that.
      (mapc #'timer-event-handler (copy-sequence timer-idle-list))
      (flymake-start)
      (accept-process-output nil 0.05)))
  (vconcat (session-underlined)))

(defun session-open (file)
  (find-file file)
  (run-hooks 'post-command-hook))

(defun session-choose (title)
  "Go to the first underline, and choose the first action that starts with TITLE."
  (goto-char (point-min))
  (flymake-goto-next-error 1)
  (let ((last-nonmenu-event ?x)
        (completing-read-function
         (lambda (_prompt actions &rest _)
           (seq-find (lambda (one) (string-prefix-p title one)) (mapcar #'car actions)))))
    (call-interactively #'eglot-code-actions)))

(let (seen)
  (setq eglot-sync-connect t)
  (session-open "note.txt")
  (push (cons 'opened (session-wait-for-underlines 2)) seen)
  (session-choose "Change")
  (session-wait-for-underlines 1)
  (session-choose "Add")
  (session-wait-for-underlines 0)
  (push (cons 'text (buffer-string)) seen)
  (session-open "guide.rst")
  (push (cons 'markup (session-wait-for-underlines 1)) seen)
  (session-open "page.html")
  (push (cons 'takes_html (if (eglot-current-server) t :false)) seen)
  (eglot-shutdown-all)
  (princ (decode-coding-string (json-serialize seen) 'utf-8)))
