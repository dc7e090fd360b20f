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

export async function check(text: string, signal: AbortSignal): Promise<Answer> {
  // The server refuses half a surrogate pair. Its stand-in is as long.
  const body = { text: text.replace(/\p{Cs}/gu, "\ufffd") };
  const answer = await call<{ findings: SentFinding[]; warnings: string[] }>("POST", "check", body, signal);
  const offsetOf = offsetsIn(text);
  const findings = answer.findings.map(({ start, end, code, message, suggestions, is_sure }) => {
    const [from, to] = [offsetOf(start), offsetOf(end)];
    const fixes = suggestions.map((one) => one.text);
    return { from, to, code, word: text.slice(from, to), message, fixes, isSure: is_sure };
  });
  return { findings, warnings: answer.warnings };
}

export function addWord(word: string): Promise<{ changed: boolean }> {
  return call("POST", "words", { word });
}

export function removeWord(word: string): Promise<{ changed: boolean }> {
  return call("DELETE", "words", { word });
}

export function ping(): Promise<unknown> {
  return call("GET", "status", undefined, AbortSignal.timeout(PING_PATIENCE_MS));
}

async function call<Result>(method: string, path: string, body?: object, signal?: AbortSignal): Promise<Result> {
  const headers = { "Content-Type": "application/json" };
  const response = await fetch(`api/${path}`, { method, headers, body: JSON.stringify(body), signal });
  const result = await response.json();
  if (!response.ok) throw new Refusal(response.status, result.error);
  return result;
}

function offsetsIn(text: string): (codePoints: number) => number {
  if (!/[\ud800-\udbff]/.test(text)) return (codePoints) => codePoints;
  const offsets = [0];
  let offset = 0;
  for (const character of text) offsets.push((offset += character.length));
  return (codePoints) => offsets[codePoints] ?? offset;
}
