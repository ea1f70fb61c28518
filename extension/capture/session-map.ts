import { browser } from 'wxt/browser';

/**
 * A bounded map that outlives the worker but not the browser. `storage.session` stays in memory,
 * and content scripts cannot read it.
 */
export class SessionMap<Value> {
  readonly #name: string;
  readonly #limit: number;
  #loaded: Promise<Map<string, Value>> | undefined;

  constructor(name: string, limit: number) {
    this.#name = `capture-${name}`;
    this.#limit = limit;
  }

  all(): Promise<Map<string, Value>> {
    this.#loaded ??= browser.storage.session
      .get(this.#name)
      .then((stored) => new Map(stored[this.#name] as [string, Value][] | undefined));
    return this.#loaded;
  }

  async get(key: string): Promise<Value | undefined> {
    return (await this.all()).get(key);
  }

  /** When full, the entry that was set longest ago goes. */
  set(key: string, value: Value): Promise<void> {
    return this.#change((map) => {
      map.delete(key);
      map.set(key, value);
      if (map.size > this.#limit) map.delete(map.keys().next().value as string);
    });
  }

  remove(matches: (value: Value, key: string) => boolean): Promise<void> {
    return this.#change((map) => {
      for (const [key, value] of map) if (matches(value, key)) map.delete(key);
    });
  }

  async #change(change: (map: Map<string, Value>) => void): Promise<void> {
    const map = await this.all();
    change(map);
    await browser.storage.session.set({ [this.#name]: [...map] });
  }
}
