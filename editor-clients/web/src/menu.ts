// When the menu on a finding opens and closes, and where it stands.

import { StateEffect, StateField } from "@codemirror/state";
import { EditorView, keymap, type Rect, showTooltip, type Tooltip, tooltips } from "@codemirror/view";
import type { Finding } from "./api";
import { directionAt } from "./direction";
import { findingAt, findingsIn } from "./findings";
import { menuContent } from "./menu-content";
import { endTyping } from "./typing";

const MARGIN = 8;

const setMenu = StateEffect.define<Finding | null>();

const openOn = StateField.define<Finding | null>({
  create: () => null,
  update(finding, transaction) {
    for (const effect of transaction.effects) if (effect.is(setMenu)) return effect.value;
    if (!finding || transaction.docChanged || transaction.reconfigured) return null;
    // A tap moves the caret into the word only after its click has opened the menu.
    const caret = transaction.selection?.main.head ?? finding.from;
    return finding.from <= caret && caret <= finding.to ? finding : null;
  },
  provide: (field) => showTooltip.from(field, (finding) => finding && tooltipOn(finding)),
});

export const menu = [
  openOn,
  tooltips({
    tooltipSpace: () => ({ left: MARGIN, top: MARGIN, right: innerWidth - MARGIN, bottom: innerHeight - MARGIN }),
  }),
  keymap.of([
    { key: "Alt-Enter", run: openAtCaret },
    { key: "Mod-.", run: openAtCaret },
    { key: "ArrowDown", run: focusMenu },
    { key: "Escape", run: closeMenu },
  ]),
  EditorView.domEventHandlers({ click: openAtPointer, contextmenu: openAtPointer }),
];

/** Opens the menu on the finding after the caret or before it, going round at the ends. */
export function goToFinding(view: EditorView, step: 1 | -1): void {
  view.dispatch({ effects: endTyping.of(null) });
  const findings = findingsIn(view.state);
  const current = view.state.field(openOn) ?? view.state.selection.main;
  const finding =
    step > 0
      ? (findings.find(({ from }) => from >= current.to) ?? findings.at(0))
      : (findings.findLast(({ to }) => to <= current.from) ?? findings.at(-1));
  if (!finding) return;
  view.focus();
  view.dispatch({
    selection: { anchor: finding.from, head: finding.to },
    effects: [setMenu.of(finding), EditorView.scrollIntoView(finding.from, { yMargin: 80 })],
  });
  focusMenu(view);
}

export function closeMenu(view: EditorView): boolean {
  if (!view.state.field(openOn)) return false;
  view.dispatch({ effects: setMenu.of(null) });
  return true;
}

function openAtCaret(view: EditorView): boolean {
  view.dispatch({ effects: endTyping.of(null) });
  view.dispatch({ effects: setMenu.of(findingAt(view.state, view.state.selection.main.head) ?? null) });
  focusMenu(view);
  return true;
}

/** The focus stays in the text, so a writer who only meant to place the caret can type on. */
function openAtPointer(event: MouseEvent, view: EditorView): boolean {
  const underline = event.target instanceof Element && event.target.closest(".finding");
  const finding = underline && findingAt(view.state, view.posAtDOM(underline));
  if (!finding || view.composing) return false;
  const { empty, from, to } = view.state.selection.main;
  if (!empty && (from < finding.from || to > finding.to)) return false;
  view.dispatch({ effects: setMenu.of(finding) });
  return true;
}

function focusMenu(view: EditorView): boolean {
  const first = view.dom.querySelector<HTMLElement>(".menu button");
  first?.focus({ preventScroll: true });
  return first !== null;
}

function tooltipOn(finding: Finding): Tooltip {
  return {
    pos: finding.from,
    create(view) {
      const dom = menuContent(view, finding, () => {
        closeMenu(view);
        view.focus();
      });
      return { dom, offset: { x: 0, y: MARGIN }, getCoords: () => anchorOf(view, finding, dom.offsetWidth) };
    },
  };
}

/** The menu lines up with the word's left edge, or with its right edge in a right-to-left paragraph. */
function anchorOf(view: EditorView, { from, to }: Finding, width: number): Rect {
  const start = view.coordsAtPos(from, 1) ?? new DOMRect();
  const end = view.coordsAtPos(to, -1) ?? start;
  const edges = [start.left, end.top < start.bottom ? end.left : start.left];
  const wanted = directionAt(view.state.doc, from) === "rtl" ? Math.max(...edges) - width : Math.min(...edges);
  // CodeMirror hides a tooltip whose anchor is outside the editor.
  const left = Math.max(wanted, view.scrollDOM.getBoundingClientRect().left);
  return { left, right: left, top: start.top, bottom: start.bottom };
}
