/** A number from 0 up to 1, like `Math.random`. */
export type Random = () => number;

/** The same sequence for the same seed. Not for secrets. */
export function seededRandom(seed: number): Random {
  let state = seed;
  return () => {
    state = (state + 0x9e3779b9) | 0;
    let mixed = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    mixed = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
    return ((mixed ^ (mixed >>> 15)) >>> 0) / 2 ** 32;
  };
}

/** One of a non-empty list, each as likely as its weight. */
export function pick<Item>(
  random: Random,
  items: readonly Item[],
  weight: (item: Item, index: number) => number = () => 1,
): Item {
  const weights = items.map(weight);
  let left = random() * weights.reduce((sum, each) => sum + each, 0);
  for (const [index, each] of weights.entries()) {
    left -= each;
    if (left < 0) return items[index] as Item;
  }
  return items.at(-1) as Item;
}
