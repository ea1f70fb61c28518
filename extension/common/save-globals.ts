type Globals = typeof globalThis;

/**
 * For scripts in a page's own world, where any global name may come to mean something else:
 * `class Event {}` shadows one and `var URL` overwrites one.
 */
export function saveGlobals<Name extends keyof Globals>(...names: Name[]): Pick<Globals, Name> {
  const saved = {} as Pick<Globals, Name>;
  for (const name of names) saved[name] = globalThis[name];
  return saved;
}
