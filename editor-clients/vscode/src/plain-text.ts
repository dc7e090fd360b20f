/** VS Code makes a link of `[text](command:…)` in a notification, and has no escape for it but to part the brackets. */
export function withoutLinks(text: string): string {
  return text.replaceAll("](", "]\u2060(");
}
