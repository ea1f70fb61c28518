import { useLayoutEffect, useState } from 'preact/hooks';

export interface Store<Value> {
  get(): Value;
  set(value: Value): void;
  /** A hook: the component renders again whenever the value is set. */
  use(): Value;
}

/** One value for the whole page, which code outside components can set. */
export function createStore<Value>(initial: Value): Store<Value> {
  let current = initial;
  const listeners = new Set<(value: Value) => void>();
  return {
    get: () => current,
    set(value) {
      current = value;
      for (const listener of listeners) listener(value);
    },
    use() {
      const [value, setValue] = useState(current);
      useLayoutEffect(() => {
        listeners.add(setValue);
        setValue(current);
        return () => void listeners.delete(setValue);
      }, []);
      return value;
    },
  };
}
