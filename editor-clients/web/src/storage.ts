// A browser may forbid storage, or run out of it. The page then works on without.

function stored(area: "sessionStorage" | "localStorage", key: string) {
  return {
    load(): string {
      try {
        return window[area].getItem(key) ?? "";
      } catch {
        return "";
      }
    },
    save(value: string): boolean {
      try {
        window[area].setItem(key, value);
        return true;
      } catch {
        return false;
      }
    },
  };
}

// The writer's words stay with the tab, where the next person at this computer will not find them.
export const storedDraft = stored("sessionStorage", "draft");
export const storedIgnored = stored("sessionStorage", "ignored");
export const storedAutocorrect = stored("localStorage", "autocorrect");
export const storedLanguage = stored("localStorage", "language");
