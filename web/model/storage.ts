type StorageArea = "localStorage" | "sessionStorage";

/** Returns the value stored under a key, or `fallback` if there is none or storage is blocked. */
export function loadStored<Value>(key: string, fallback: Value, area: StorageArea = "localStorage"): Value {
  try {
    return JSON.parse(window[area].getItem(key) ?? "null") ?? fallback;
  } catch {
    return fallback;
  }
}

export function store(key: string, value: unknown, area: StorageArea = "localStorage"): void {
  try {
    window[area].setItem(key, JSON.stringify(value));
  } catch {
    // Where storage is blocked, the pages work without it.
  }
}
