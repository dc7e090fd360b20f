/** VS Code makes a link of `[text](command:…)` in a notification, unless something parts the brackets. */
export function withoutLinks(text: string): string {
  return text.replaceAll("](", "]\u2060(");
}
