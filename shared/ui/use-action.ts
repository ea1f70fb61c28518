import { useState } from 'preact/hooks';
import { messageOf } from './toast.tsx';

export interface Action<Args extends unknown[]> {
  run(...args: Args): Promise<void>;
  busy: boolean;
  /** Why the last run failed. */
  error: string | null;
}

/** Tracks something the user asked for, so that a form can show its progress and its failure. */
export function useAction<Args extends unknown[]>(
  perform: (...args: Args) => Promise<unknown>,
): Action<Args> {
  const [state, setState] = useState<Omit<Action<Args>, 'run'>>({ busy: false, error: null });
  async function run(...args: Args): Promise<void> {
    setState({ busy: true, error: null });
    try {
      await perform(...args);
      setState({ busy: false, error: null });
    } catch (error) {
      setState({ busy: false, error: messageOf(error) });
    }
  }
  return { ...state, run };
}
