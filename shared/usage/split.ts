export type Range = [from: number, to: number];

/** The paper's 60/20/20, in time order, so that the test part is the last fifth. */
export function split(from: number, to: number): Record<'training' | 'validation' | 'test', Range> {
  const cut = (fifths: number): number => from + Math.floor(((to - from) * fifths) / 5);
  return { training: [from, cut(3)], validation: [cut(3), cut(4)], test: [cut(4), to] };
}
