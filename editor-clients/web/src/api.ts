// The JSON endpoint. The server counts code points, and only this file converts them.

export type Code = "unknown-word" | "nonstandard" | "wrong-word" | "grammar" | "orthography";

/** `word` stands at `from` to `to`, in the editor's UTF-16 units. */
export interface Finding {
  from: number;
  to: number;
  code: Code;
  word: string;
  message: string;
  fixes: string[];
  isSure: boolean;
}

export interface Answer {
  findings: Finding[];
  warnings: string[];
}

export interface ServerStatus {
  autocorrect: boolean;
  word_ends: string[];
}

interface SentFinding {
  start: number;
  end: number;
  code: Code;
  message: string;
  suggestions: { text: string }[];
  is_sure: boolean;
}

/** The server answered, but with an error. Any other failure means that it is out of reach. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

const PING_PATIENCE_MS = 10_000;
// Any later, the writer is looking elsewhere and would miss the change.
const CORRECTION_PATIENCE_MS = 5000;

export async function check(text: string, signal: AbortSignal): Promise<Answer> {
  const body = { text: wellFormed(text) };
  const answer = await call<{ findings: SentFinding[]; warnings: string[] }>("POST", "check", body, signal);
  return { findings: received(answer.findings, text), warnings: answer.warnings };
}

/** The sure fix, if there is one, of the word that ends at `end`. */
export async function correctionAt(text: string, end: number): Promise<Finding | undefined> {
  const pairs = text.slice(0, end).match(/[\ud800-\udbff][\udc00-\udfff]/g)?.length ?? 0;
  const body = { text: wellFormed(text), end: end - pairs };
  const signal = AbortSignal.timeout(CORRECTION_PATIENCE_MS);
  const { correction } = await call<{ correction: SentFinding | null }>("POST", "correction", body, signal);
  return correction ? received([correction], text)[0] : undefined;
}

export function addWord(word: string): Promise<{ changed: boolean }> {
  return call("POST", "words", { word });
}

export function removeWord(word: string): Promise<{ changed: boolean }> {
  return call("DELETE", "words", { word });
}

export function ping(): Promise<ServerStatus> {
  return call("GET", "status", undefined, AbortSignal.timeout(PING_PATIENCE_MS));
}

async function call<Result>(method: string, path: string, body?: object, signal?: AbortSignal): Promise<Result> {
  const headers = { "Content-Type": "application/json" };
  const response = await fetch(`api/${path}`, { method, headers, body: JSON.stringify(body), signal });
  const result = await response.json();
  if (!response.ok) throw new Refusal(response.status, result.error);
  return result;
}

/** The server refuses half a surrogate pair. Its stand-in is as long. */
function wellFormed(text: string): string {
  return text.replace(/\p{Cs}/gu, "\ufffd");
}

function received(findings: SentFinding[], text: string): Finding[] {
  const offsetOf = offsetsIn(text);
  return findings.map(({ start, end, code, message, suggestions, is_sure }) => {
    const [from, to] = [offsetOf(start), offsetOf(end)];
    const fixes = suggestions.map((one) => one.text);
    return { from, to, code, word: text.slice(from, to), message, fixes, isSure: is_sure };
  });
}

function offsetsIn(text: string): (codePoints: number) => number {
  if (!/[\ud800-\udbff]/.test(text)) return (codePoints) => codePoints;
  const offsets = [0];
  let offset = 0;
  for (const character of text) offsets.push((offset += character.length));
  return (codePoints) => offsets[codePoints] ?? offset;
}
