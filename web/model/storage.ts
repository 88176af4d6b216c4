type Shelf = "localStorage" | "sessionStorage";

/** Returns what this device, or with "sessionStorage" this tab, has kept under a key. */
export function kept<Value>(key: string, otherwise: Value, shelf: Shelf = "localStorage"): Value {
  try {
    return JSON.parse(window[shelf].getItem(key) ?? "null") ?? otherwise;
  } catch {
    return otherwise;
  }
}

export function keep(key: string, value: unknown, shelf: Shelf = "localStorage"): void {
  try {
    window[shelf].setItem(key, JSON.stringify(value));
  } catch {
    // Where storage is blocked, the pages work without it.
  }
}
